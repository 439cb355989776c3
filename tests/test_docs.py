"""The manual's examples run, its links lead somewhere, and it names every setting."""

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
from rocwise.data.example import example_columns
from rocwise.i18n import Translator
from rocwise.settings import Settings
from rocwise.settings.options import options_of
from support.hostile import write_csv

pytestmark = pytest.mark.native
ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
LIBRARY = (ROOT / "docs/library.md").read_text(encoding="utf-8")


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
    names = [option.name for option in options_of(Settings).values()] + [each.key for each in SECTIONS if each.optional]
    assert [name for name in names if f"`{name}`" not in LIBRARY] == []


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_csv(tmp_path / "study.csv", example_columns(Translator()))
    names = {}
    for code in re.findall(r"```python\n(.*?)```", LIBRARY, re.DOTALL):
        exec(code, names)
    names["report"].export("analysis.json")
    commands = re.findall(r"^rocwise (.+)", LIBRARY, re.MULTILINE)
    assert [main(shlex.split(command)) for command in commands] == [0] * len(commands)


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
