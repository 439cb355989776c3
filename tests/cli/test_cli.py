import json
import shlex
import subprocess
import sys

import pytest

import rocwise
from rocwise.analyses.contents import CALCULATORS
from rocwise.cli import main
from rocwise.data.example import example_columns
from rocwise.i18n import Translator
from rocwise.settings import Settings
from rocwise.settings.options import options_of
from support.hostile import write_csv

pytestmark = pytest.mark.native
CHOICES = "--state diagnosis --positive 1 --marker screen_long --marker wellbeing:low"
KEYWORDS = {"state": "diagnosis", "positive": 1, "markers": {"screen_long": "high", "wellbeing": "low"}}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_csv(tmp_path / "study.csv", example_columns(Translator()))

    def command(line):
        code = main(shlex.split(line))
        return code, *capsys.readouterr()

    return command


def results(run, line):
    code, out, err = run(f"{line} --json")
    assert (code, err) == (0, "")
    return json.loads(out, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    ("typed", "keywords"),
    [
        ("", {}),
        ("--confidence 90% --prevalence 0.1", {"confidence": 0.9, "prevalence": 0.1}),
        ("--threshold screen_long=10 --threshold wellbeing=40", {"thresholds": {"screen_long": 10, "wellbeing": 40}}),
        ("--partial 0.8-1 --bootstrap 200 --seed 5", {"partial": (0.8, 1), "bootstrap": 200, "seed": 5}),
        ("--group clinic --lang he", {"group": "clinic", "language": "he"}),
        ("--cluster age", {"cluster": "age"}),
        ("--missing 'screen_long=0;1' --missing screen_long=2", {"missing": {"screen_long": [0, 1, 2]}}),
    ],
)
def test_flags_give_what_keywords_give(run, typed, keywords):
    expected = rocwise.analyze("study.csv", **KEYWORDS, **keywords).to_dict()
    assert results(run, f"analyze study.csv {CHOICES} {typed}") == expected


def test_the_report_is_printed_and_exported(run, tmp_path):
    formats = ("docx", "xlsx", "html", "R", "sps", "svg", "png")
    code, out, _ = run(f"analyze study.csv {CHOICES} " + " ".join(f"--export out.{each}" for each in formats))
    assert (code, out) == (0, rocwise.analyze("study.csv", **KEYWORDS).text())
    assert all((tmp_path / f"out.{each}").stat().st_size > 500 for each in formats)


def test_a_saved_analysis_is_replayed_and_flags_overrule_it(run):
    first = results(run, f"analyze study.csv {CHOICES} --prevalence 0.1 --export kept.json")
    assert results(run, "analyze study.csv --saved kept.json") == first
    changed = results(run, "analyze study.csv --saved kept.json --prevalence 0.3")
    assert changed == rocwise.analyze("study.csv", **KEYWORDS, prevalence=0.3).to_dict() != first
    assert "rocwise analyze" in run("plan --saved kept.json")[2]


def test_reports_without_data_are_commands(run):
    assert results(run, "plan --auc 0.8 --power 90%") == rocwise.plan_study(auc=0.8, power=0.9).to_dict()


def test_names_may_hold_colons_and_equals_signs(run, tmp_path):
    write_csv(tmp_path / "odd.csv", {"ill": [0, 1] * 6, "a=b:c": range(12), "d:low": range(12)})
    found = results(run, "analyze odd.csv --state ill --marker a=b:c --marker d:low:high --threshold a=b:c=4")
    assert [(each["name"], each["direction"]) for each in found["markers"]] == [("a=b:c", "high"), ("d:low", "high")]
    assert found["markers"][0]["chosen"]["threshold"] == 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"analyze absent.csv {CHOICES}", "absent.csv"),
        ("analyze study.csv", "Choose the outcome"),
        ("analyze", "file"),
        ("analyse study.csv", "analyse"),
        (f"analyze study.csv {CHOICES} --marker screen_short:lo", "screen_short:lo"),
        (f"analyze study.csv {CHOICES} --marker wellbeing", "two different values"),
        (f"analyze study.csv {CHOICES} --threshold 10", "score=10"),
        (f"analyze study.csv {CHOICES} --confidence 95", "95"),
        (f"analyze study.csv {CHOICES} --conf 0.9", "--conf"),
        (f"analyze study.csv {CHOICES} --lang fr", "fr"),
        (f"analyze study.csv {CHOICES} --export report.eps", "eps"),
        (f"analyze study.csv {CHOICES} --export absent/report.docx", "folder"),
        (f"analyze study.csv {CHOICES} --saved study.csv", "not an analysis"),
        (f"analyze study.csv {CHOICES} --group absent --lang he", "עמודה"),
    ],
)
def test_bad_input_is_one_line_on_standard_error(run, line, cause):
    code, out, err = run(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_step_that_a_message_offers_works_as_printed(run, tmp_path):
    write_csv(tmp_path / "stages.csv", {"stage": ["none", "it's mild", "severe"] * 6, "score": range(18)})
    line = "analyze stages.csv --state stage --positive severe --marker score"
    step = run(line)[2].splitlines()[1].partition(": ")[2]
    assert results(run, f"{line} {step}")["n"] == {"cases": 6, "controls": 12, "excluded": 0}


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("command", ["analyze", *CALCULATORS])
def test_help_names_every_setting(command, language, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--lang", language, "--help"])
    shown = capsys.readouterr().out
    owner = CALCULATORS[command].options if command in CALCULATORS else Settings
    assert [each.name for each in options_of(owner).values() if f"--{each.name.replace('_', '-')}" not in shown] == []


def test_a_closed_pipe_is_no_error_to_report():
    with subprocess.Popen(
        [sys.executable, "-m", "rocwise", "plan"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        run.stdout.close()
        assert run.stderr.read() == b""
