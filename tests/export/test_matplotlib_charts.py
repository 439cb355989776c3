import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

import rocwise
from rocwise.cli import main
from rocwise.document.font_metrics import FONTS, text_width
from rocwise.document.layout import for_print
from rocwise.export import png
from rocwise.settings.options import Options
from support.documents import EVERY_MARK
from support.figures import awkward_figures, columns, faults, study
from support.hostile import analyze_hostile
from support.studies import analyze_example

matplotlib = pytest.importorskip("matplotlib")
drawing = pytest.importorskip("rocwise.export.matplotlib")
files = pytest.importorskip("rocwise.export.matplotlib.files")
pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # such as a missing glyph


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def pixels(chart, **settings):
    from matplotlib.image import imread

    return imread(io.BytesIO(drawing.draw(chart, Options(dpi=72, **settings), kind="png").png))[..., :3]


def test_every_mark_leaves_ink():
    empty = pixels(EVERY_MARK._replace(marks=[]))
    for mark in EVERY_MARK.marks:
        drawn = pixels(EVERY_MARK._replace(marks=[mark]))
        assert drawn.shape == empty.shape  # nothing outside the axes widens the image
        assert (drawn != empty).any()


def test_text_is_literal_and_the_legend_is_whole():
    texts = texts_in(drawing.draw(EVERY_MARK, Options()).svg)
    assert {"$two$", "lines", "_line", "dot", "box", "In the image"} <= set(texts)


def test_greyscale_has_no_colour():
    assert np.ptp(pixels(EVERY_MARK, greyscale=True), axis=2).max() == 0
    assert np.ptp(pixels(EVERY_MARK), axis=2).max() > 0.5


@pytest.mark.parametrize(("aspect", "dpi", "inches"), [(1, 300, 5), (0.5, 600, 6.3)])
def test_size(aspect, dpi, inches):
    picture = drawing.draw(EVERY_MARK._replace(aspect=aspect), Options(dpi=dpi), kind="png")
    assert png.size(picture.png)[0] / dpi == pytest.approx(inches, abs=0.002)


def test_files_neither_follow_nor_change_the_users_style():
    usual = drawing.draw(EVERY_MARK, Options())
    with matplotlib.rc_context({"text.usetex": True, "axes.facecolor": "black"}):
        assert drawing.draw(EVERY_MARK, Options()) == usual
        assert matplotlib.rcParams["axes.facecolor"] == "black"
    assert matplotlib.rcParams["svg.fonttype"] == "path"


def test_hebrew_lines_state_their_direction(tmp_path):
    report = analyze_example("he")
    report.export(tmp_path / "roc.png")
    assert "\u202bרגישות\u202c" in texts_in(report.export(tmp_path / "roc.svg").read_text(encoding="utf-8"))


def test_hostile_names_stay_text(tmp_path):
    texts = texts_in(analyze_hostile().export(tmp_path / "roc.svg").read_text(encoding="utf-8"))
    assert '"); file.create("hacked") # $\\bad{$ <img src=x>' in texts
    assert any(text.startswith("_b $x^$ \\frac{") for text in texts)


@pytest.mark.parametrize("has_fonts", [True, False], ids=["installed fonts", "DejaVu alone"])
def test_no_text_leaves_the_figure_or_covers_another(has_fonts):
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    for name, chart, settings in awkward_figures()[:: 1 if has_fonts else 3]:
        laid_out = for_print(chart, settings.figure_style)
        with matplotlib.style.context(files.FILE_STYLE):
            figure = files.painted(laid_out if has_fonts else laid_out._replace(fonts=()))
            figure.set_dpi(72)
            renderer = FigureCanvasAgg(figure).get_renderer()
            boxes = [(text.get_text(), text.get_window_extent(renderer).extents) for text in figure.axes[0].texts]
        assert len(boxes) > 10
        assert not faults(boxes, *figure.bbox.size), name


@pytest.mark.parametrize("font", FONTS)
def test_the_table_of_widths_is_the_fonts(font):
    from matplotlib.font_manager import findfont, get_font, get_font_names

    if not (installed := set(FONTS[font]) & set(get_font_names())):
        pytest.skip(f"neither {FONTS[font][0]} nor a twin of it is installed")
    face = get_font(findfont(installed.pop()))
    face.set_size(100, 72)
    for letter in map(chr, range(32, 127)):
        assert text_width(letter, font) == pytest.approx(
            face.load_char(ord(letter)).linearHoriAdvance / 6553600, abs=2e-3
        )


@pytest.mark.parametrize(("name", "greyscale", "mode"), [("a.tiff", False, "RGB"), ("a.TIF", True, "L")])
def test_a_tiff_has_the_width_and_resolution_asked_for(tmp_path, name, greyscale, mode):
    from PIL import Image

    path = study(3, figure_width=85, dpi=1200 if greyscale else 600, greyscale=greyscale).export(tmp_path / name)
    with Image.open(path) as image:
        dpi = 1200 if greyscale else 600
        assert (image.width, image.mode, image.info["dpi"]) == (round(85 / 25.4 * dpi), mode, (dpi, dpi))
        assert image.info["compression"] == "tiff_lzw"
    assert path.stat().st_size < 1e6


def test_a_pdf_is_vector_with_truetype_fonts(tmp_path):
    content = study(3, "he", figure_width=85).export(tmp_path / "a.pdf").read_bytes()
    width = float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", content)[1])
    assert width / 72 * 25.4 == pytest.approx(85)
    assert b"/FontFile2" in content
    assert not re.search(rb"/Subtype /(Image|Type3)", content)
    if shutil.which("pdftotext"):
        assert "רגישות" in subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8")


def test_an_image_too_large_is_refused(tmp_path):
    report = study(9, figure_width=250, figure_font_size=14, figure_panels=True, dpi=1200)
    with pytest.raises(rocwise.InputError, match="million pixels"):
        report.export(tmp_path / "a.tiff")


def test_the_command_saves_the_figure_named(tmp_path, capsys):
    data = columns()
    rows = (",".join(map(str, row)) for row in [list(data), *zip(*data.values(), strict=True)])
    (tmp_path / "a.csv").write_text("\n".join(rows))
    command = ["analyze", str(tmp_path / "a.csv"), "--state", "ill", "--marker", "m0", "--bootstrap", "0"]
    command += ["--include", "dot_plot", "--figure-width", "85", "--export", str(tmp_path / "a.txt")]
    assert main([*command, "--figure", "dot_plot", "--export", str(tmp_path / "a.svg")]) == 0
    assert "n = 40" in texts_in((tmp_path / "a.svg").read_text(encoding="utf-8"))
    assert main([*command, "--figure", "dots", "--export", str(tmp_path / "a.svg")]) == 2
    assert "roc, dot_plot" in capsys.readouterr().err
    assert main([*command, "--figure", "dot_plot"]) == 2


@pytest.mark.parametrize("keywords", [{"figure_colours": {"m0": "reddish"}}, {"figure_lines": {"other": "solid"}}])
def test_a_wrong_colour_or_marker_is_refused(keywords):
    with pytest.raises(rocwise.InputError, match=r"reddish|other"):
        study(1, **keywords)


def test_panels_are_drawn_whole_on_the_users_axes():
    from matplotlib.figure import Figure

    report, axes = study(3, include="dot_plot"), Figure().add_subplot()
    assert report.plot(axes, "dot_plot") is axes
    assert {"A", "B", "C"} <= {text.get_text() for text in axes.texts}
    curves = study(3, figure_panels=True).plot(Figure().add_subplot(), lw=4).lines
    assert [each.get_linewidth() for each in curves].count(4) == 3
