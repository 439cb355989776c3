"""The manual's examples run, its links lead somewhere, and it names every setting."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import rocwise
from rocwise.analyses.contents import SECTIONS
from rocwise.cli import main
from rocwise.data.examples import EXAMPLES
from rocwise.i18n import Translator
from rocwise.settings import Settings
from rocwise.settings.options import options_of
from support.hostile import write_csv
from tools import api_reference

pytestmark = pytest.mark.native
ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
DOCS = ROOT / "docs"
# The architecture's code is not a user's, and has its own test.
WITH_EXAMPLES = [
    page
    for page in PAGES[1:]
    if page.name != "architecture.md" and re.search(r"^(```py|rocwise [a-z-]+ .*--)", page.read_text("utf-8"), re.M)
]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_every_setting_is_listed():
    listed = (DOCS / "settings.md").read_text(encoding="utf-8")
    assert [name for name in options_of(Settings) if not re.search(rf"`{name}[`=]", listed)] == []


def test_every_optional_analysis_answers_a_question():
    questions = (DOCS / "choosing.md").read_text(encoding="utf-8")
    assert [each.key for each in SECTIONS if each.optional and f'"{each.key}"' not in questions] == []


def test_the_api_reference_is_current():
    written = api_reference.PATH.read_text(encoding="utf-8")
    assert written == api_reference.source(), "Run python -m tools.api_reference"
    assert [name for name in rocwise.__all__ if f"### {name}\n" not in written] == ["__version__"]


def test_the_manuals_study_is_the_pages_example():
    assert rocwise.read_table(DOCS / "study.csv").to_dict() == EXAMPLES["binary"].columns(Translator())


@pytest.fixture(scope="module")
def example_files(tmp_path_factory):
    """The made-up files that the examples name. A format is told from the content, so CSV serves for all."""
    folder, words = tmp_path_factory.mktemp("examples"), Translator()
    for example in EXAMPLES.values():
        write_csv(folder / words.plain(example.file_key), example.columns(words))
    study = rocwise.read_table(shutil.copy(DOCS / "study.csv", folder)).to_dict()
    write_csv(folder / "second_cohort.csv", {name: cells[100:] for name, cells in study.items()})
    write_csv(folder / "ratings.csv", {"Rating": [1, 2, 3], "Abnormal": [3, 10, 20], "Normal": [25, 12, 4]})
    return folder


def code_blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, example_files, monkeypatch):
    monkeypatch.chdir(example_files)
    text = page.read_text(encoding="utf-8")
    names = {"rocwise": rocwise, **{name: getattr(rocwise, name) for name in rocwise.__all__}}
    session = doctest.DocTestParser().get_doctest("\n".join(code_blocks(text, "pycon")), names, page.name, None, 0)
    assert (
        doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(session, clear_globs=False).failed == 0
    )
    for code in code_blocks(text, "python"):
        exec(code, session.globs)
    shell = "".join(code_blocks(text, "sh")).replace("\\\n", "")
    for command in re.findall(r"^rocwise (.+)", shell, re.MULTILINE):
        assert main(shlex.split(command)) == 0, command


def test_the_worked_example_adds_an_analysis(tmp_path):
    """Its files go into a copy of the package, which then runs the command."""
    package = shutil.copytree(ROOT / "py/rocwise", tmp_path / "rocwise")
    steps = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("## Add an analysis")[2]
    for name, code in re.findall(r"`([\w/]+\.(?:py|toml))`:\n\n *```\w+\n(.*?)```", steps, re.DOTALL):
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(textwrap.dedent(code), encoding="utf-8")
    contents = package / "analyses/contents.py"
    listed = contents.read_text(encoding="utf-8").replace("    stard.SECTION,", "    stard.SECTION, distance.SECTION,")
    contents.write_text(f"from rocwise.analyses import distance\n{listed}", encoding="utf-8")
    write_csv(tmp_path / "study.csv", {"ill": [0] * 5 + [1] * 5, "x": [1, 2, 3, 5, 7, 4, 6, 8, 9, 10]})
    command = [
        sys.executable,
        "-m",
        "rocwise",
        "analyze",
        "study.csv",
        "--state=ill",
        "--marker=x",
        "--include=distance",
    ]
    text, results = (
        subprocess.check_output(command + more, cwd=tmp_path, encoding="utf-8") for more in ([], ["--json"])
    )
    assert re.search(r"Kolmogorov–Smirnov Distance.*\.600", text, re.DOTALL)
    assert json.loads(results)["markers"][0]["distance"] == pytest.approx(0.6)


def test_the_citation_and_the_changelog_name_this_version():
    assert f"\nversion: {rocwise.__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
    assert (
        re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)[0]
        == rocwise.__version__
    )
