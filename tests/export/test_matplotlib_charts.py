import io
from xml.etree import ElementTree

import numpy as np
import pytest

from rocwise.export import png
from rocwise.settings.options import Options
from support.documents import EVERY_MARK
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
