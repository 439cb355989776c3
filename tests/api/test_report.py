import subprocess
import sys
from pathlib import Path

import pytest

import rocwise
from rocwise.export import formats
from support.hostile import write_csv
from support.reading import xlsx
from support.studies import analyze_example

COLUMNS = {"ill": [1] * 5 + [0] * 5, "score": [3, 5, 6, 7, 8, 1, 2, 3, 4, 5]}
SETTINGS = {"state": "ill", "markers": {"score": "high"}}


@pytest.fixture(scope="module")
def report():
    return analyze_example()


def test_as_text(report):
    assert report.findings.startswith("The analysis included 218 participants")
    assert "was .86, 95% CI [.79, .91]" in report.findings
    assert "rocwise" not in report.findings  # as the methods paragraph does
    assert str(report) == report.text()
    assert ".864" in report.text()
    assert repr(report).splitlines()[:2] == [
        "<StudyReport: 48 cases, 170 controls, 2 excluded",
        "  screen_long: AUC 0.864, 95% CI [0.792, 0.912]",
    ]
    assert len(repr(report).splitlines()) == 5


def test_a_notebook_shows_the_tables_and_the_main_figure(report):
    pytest.importorskip("matplotlib")
    shown = report._repr_html_()
    assert (".864</bdi></td>" in shown, shown.count("<img")) == (True, 1)
    assert report.markers["screen_long"]._repr_html_().count("<img") == 1


def test_frames_hold_the_unrounded_numbers(report):
    pytest.importorskip("pandas")
    frames, markers = report.to_frames(), report.to_dict()["markers"]
    assert frames["areas"]["auc"].tolist() == [marker["auc"] for marker in markers]
    assert frames["cutoffs"]["threshold"].tolist() == [each["youden"]["threshold"] for each in markers]
    assert frames["cutoffs"]["sensitivity_ci_high"][0] == markers[0]["youden"]["sensitivity_ci"][1]
    assert frames["cutoffs"]["tp"].dtype.kind == "i"
    every = report.to_frames(thresholds=True)
    assert list(every)[len(frames) :] == [
        f"thresholds:{name}" for name in ("Long screen", "Short screen", "Well-being")
    ]
    assert every["thresholds:Long screen"]["j"].max() == pytest.approx(markers[0]["youden"]["j"])


def test_plotting_onto_an_axes(report):
    axes = pytest.importorskip("matplotlib.figure").Figure().add_subplot()
    assert report.plot(axes) is axes
    x, y = axes.lines[1].get_data()
    area = sum((x[at] - x[at - 1]) * (y[at] + y[at - 1]) / 2 for at in range(1, len(x)))
    assert area == pytest.approx(report.to_dict()["markers"][0]["auc"])
    assert axes.get_legend().get_texts()[0].get_text() == "Long screen: .864 [.792, .912]"
    assert {line.get_linewidth() for line in report.plot(axes.figure.add_subplot(), lw=3).lines[1:4]} == {3}
    with pytest.raises(rocwise.InputError, match=r"no figure named rock\. Its figures are roc"):
        report.plot(axes, "rock")


def test_a_new_figure_holds_the_legend(report):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    axes = report.plot()
    axes.figure.draw_without_rendering()
    pyplot.close(axes.figure)
    assert axes.get_legend().get_window_extent().y0 >= 0


@pytest.mark.parametrize("extension", formats.FORMATS)
def test_every_format_replaces_an_earlier_file(report, tmp_path, extension):
    if extension in formats.DRAWN_AS:
        pytest.importorskip("matplotlib")
    path = tmp_path / f"report.{extension.upper()}"
    path.write_bytes(b"old")
    assert report.export(str(path)) == path
    assert path.stat().st_size > 100
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.eps", "cannot write .eps"), ("absent/a.txt", "folder does not exist"), ("folder.txt", "cannot be written")],
)
def test_a_bad_path_leaves_nothing_behind(report, tmp_path, name, message):
    (tmp_path / "folder.txt").mkdir()
    with pytest.raises(rocwise.InputError, match=message):
        report.export(tmp_path / name)
    assert [path.name for path in tmp_path.rglob("*")] == ["folder.txt"]


def test_a_full_disk_keeps_the_earlier_file(report, tmp_path, monkeypatch):
    def half(path, content):
        with path.open("wb") as file:
            file.write(content[:10])
        raise OSError(28, "No space left on device")

    (tmp_path / "a.txt").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(rocwise.InputError, match="No space left"):
        report.export(tmp_path / "a.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["study.xlsx", "study.txt"])
def test_the_data_file_is_never_overwritten(tmp_path, name):
    path = write_csv(tmp_path / name, COLUMNS)
    if name.endswith("xlsx"):
        path.write_bytes(xlsx(Data=[list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]))
    before, link = path.read_bytes(), tmp_path / f"link{path.suffix}"
    link.symlink_to(path)
    for data, target in [(path, path), (rocwise.read_table(path), path), (path, link), (link, path)]:
        with pytest.raises(rocwise.InputError, match="is the data file"):
            rocwise.analyze(data, **SETTINGS).export(target)
    assert path.read_bytes() == before


def test_a_report_of_the_datas_name_elsewhere_can_be_replaced(tmp_path):
    (tmp_path / "study.xlsx").write_bytes(xlsx(Data=[list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]))
    (tmp_path / "out").mkdir()
    report = rocwise.analyze(tmp_path / "study.xlsx", **SETTINGS)
    assert [report.export(tmp_path / "out" / "study.xlsx").exists() for _ in range(2)] == [True, True]


@pytest.mark.native
def test_importing_loads_no_writer():
    code = (
        "import sys, rocwise; print([name for name in ('matplotlib', 'pandas', 'xlsxwriter') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
