import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

import rocwise
from rocwise.data.example import example_columns
from rocwise.document.blocks import Bullets, Figure, Heading, Paragraph, ReportTable
from rocwise.document.text import plain
from rocwise.i18n import LANGUAGES, Translator, catalogue, references
from rocwise.page import guide
from rocwise.page.guide.exhibits import EXHIBITS, R_COMMANDS, SPSS_COMMANDS
from rocwise.page.guide.facts import facts
from support.studies import analyze_example

in_each_language = pytest.mark.parametrize("words", [Translator(each) for each in LANGUAGES], ids=LANGUAGES)


def texts(words):
    for block in guide.blocks(words):
        if isinstance(block, Bullets):
            yield from block.items
        else:
            yield from (block.text,) if isinstance(block, Heading | Paragraph) else (block.title, block.note)


def exhibit(name):
    return next(block for block in guide.blocks(Translator()) if getattr(block, "name", None) == name)


@pytest.mark.native
@in_each_language
def test_every_link_has_its_chapter(words):
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(rocwise.__file__).parent.rglob("*.py"))
    linked = {f"guide-{chapter}" for chapter in re.findall(r'\bguide="(\w+)"', sources)}
    assert len(linked) > 10
    assert linked <= {anchor for anchor, _ in guide.contents(words)}


def test_the_languages_have_the_same_blocks_numbers_and_citations():
    def outline(words):
        kinds = [(type(block), len(getattr(block, "items", ()))) for block in guide.blocks(words)]
        return kinds, [
            sorted((run.values, run.cites) for run in text if run.values or run.cites) for text in texts(words)
        ]

    assert outline(Translator("en")) == outline(Translator("he"))


@in_each_language
def test_every_exhibit_is_shown_and_every_fact_is_quoted(words):
    shown = {block.name.replace("-", ".") for block in guide.blocks(words) if isinstance(block, ReportTable | Figure)}
    assert shown == set(EXHIBITS)
    written = "".join(str(catalogue(words.language, topic)) for topic in guide.TOPICS)
    assert [slot for slot in facts(words) if f"{{{slot}}}" not in written] == []


@in_each_language
def test_the_last_chapter_lists_just_the_works_cited(words):
    cited = {run.cites for text in texts(words) for run in text if run.cites}
    works = (block for block in guide.blocks(words) if getattr(block, "role", "") == "reference")
    listed = [plain(block.text).partition(" https://doi.org")[0] for block in works]
    assert sorted(listed) == sorted(references()[key]["full"].replace("*", "") for key in cited)
    assert set(catalogue("references", "guide")) <= cited


def test_hebrew_isolates_latin_letters_and_bare_decimals():
    loose = [run.text for text in texts(Translator("he")) for run in text if not run.isolate]
    assert [each for each in loose if re.search(r"[A-Za-z%]|(?<!\d)\.\d", each)] == []


def test_the_numbers_are_those_that_the_example_gives():
    quoted, found = {slot: text[-1].values for slot, text in facts(Translator()).items()}, analyze_example().to_dict()
    marker, pair = found["markers"][0], found["comparisons"][0]
    validated = marker["youden"]["validated"]
    assert quoted["auc"] == (marker["auc"],)
    assert quoted["tp"] + quoted["tn"] == (marker["youden"]["tp"], marker["youden"]["tn"])
    assert quoted["validated_j"] + quoted["cutoff_ci"] == (validated["j"], *validated["threshold_ci"])
    assert quoted["difference_ci"] == pytest.approx(pair["ci"])


def test_the_example_shows_what_the_text_says_it_shows():
    quoted = {slot: text[-1].values for slot, text in facts(Translator()).items()}
    assert (quoted["wins"][0] + quoted["ties"][0] / 2) / quoted["pairs"][0] == quoted["auc"][0]
    assert quoted["validated_j"] < quoted["j"]
    # The two intervals overlap, and yet that of the difference excludes zero.
    assert quoted["auc_ci"][0] < quoted["short_ci"][1]
    assert quoted["difference_ci"][0] > 0


def test_the_crossing_curves_have_the_same_area():
    first, second = (list(zip(line.x, line.y, strict=True)) for line in exhibit("area-hides-shapes").chart.marks[1:])
    for points in (first, second):
        area = sum((x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(points))
        assert area == pytest.approx(facts(Translator())["auc"][0].values[0], abs=0.001)
    assert all(a[1] > b[1] for a, b in zip(first, second, strict=True) if a[0] < 0.1)


def test_predictive_values_follow_bayes_rule():
    for row in exhibit("prevalence-values").rows:
        prevalence, ppv, npv, false_per_true = (cell[0].values[0] for cell in row)
        tp, fn, fp, tn = (
            prevalence * 35 / 48,
            prevalence * 13 / 48,
            (1 - prevalence) * 29 / 170,
            (1 - prevalence) * 141 / 170,
        )
        assert (ppv, npv, false_per_true) == pytest.approx((tp / (tp + fp), tn / (tn + fn), fp / tp))


def printed_by(program, script, folder):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    columns = example_columns(Translator())
    kept = [columns[name] for name in ("diagnosis", "screen_long", "screen_short", "wellbeing")]
    rows = (" ".join("NA" if cell is None else str(cell) for cell in row) for row in zip(*kept, strict=True))
    (folder / "study.txt").write_text("\n".join(rows) + "\n")
    (folder / "script").write_text("\n".join(script) + "\n")
    return subprocess.run([program, "script"], cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.native
def test_the_r_commands_repeat_the_example(tmp_path):
    read = 'study <- read.table("study.txt", col.names = c("diagnosis", "screen_long", "screen_short", "wellbeing"))'
    output, found = printed_by("Rscript", [read, *R_COMMANDS], tmp_path), analyze_example().to_dict()
    assert f"{found['markers'][0]['ci_delong'][0]:.4f}" in output
    assert str(found["markers"][0]["youden"]["threshold"]) in output
    assert float(re.search(r"Z = ([\d.]+)", output)[1]) == pytest.approx(found["comparisons"][0]["z"], abs=1e-4)


@pytest.mark.native
def test_the_spss_commands_repeat_the_example(tmp_path):
    read = 'DATA LIST LIST FILE="study.txt" /diagnosis screen_long screen_short wellbeing.'
    output = printed_by("pspp", ["SET FORMAT=F8.3.", read, *SPSS_COMMANDS], tmp_path)
    for marker in analyze_example().to_dict()["markers"][:2]:
        assert f"{marker['auc']:.3f}"[1:] in output
    assert output.count("Area Under the Curve") == len(SPSS_COMMANDS)
