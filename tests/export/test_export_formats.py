import io
import json

import pytest

from rocwise import InputError
from rocwise.export import formats, png
from support.documents import blank_png, document_of, every_block, exported


@pytest.mark.parametrize(("typed", "known"), [("DOCX", "docx"), (".r", "R"), ("R", "R"), (".Sps", "sps")])
def test_an_extension_in_any_case(typed, known):
    assert formats.format_of(typed) == known


@pytest.mark.parametrize(("extension", "message"), [("eps", "cannot write eps"), ("", "no extension")])
def test_an_unknown_format_lists_the_known(extension, message):
    with pytest.raises(InputError, match=f"{message}.*\\.docx, \\.xlsx"):
        exported(extension, every_block())


@pytest.mark.parametrize(
    ("extension", "titles"),
    [("docx", [""]), ("html", [""]), ("svg", ["In the image"]), ("png", ["In the image"]), ("xlsx", []), ("txt", [])],
)
def test_a_title_is_drawn_only_where_no_caption_carries_it(extension, titles):
    drawn = []
    assert exported(extension, every_block(), drawn)
    assert [chart.title for chart in drawn] == titles


@pytest.mark.parametrize(("extension", "message"), [("svg", "no figure"), ("R", "data file"), ("sps", "data file")])
def test_what_a_report_cannot_give(extension, message):
    with pytest.raises(InputError, match=message):
        exported(extension, document_of())


def test_saving_settings_needs_no_document():
    assert json.loads(exported("json", None, greyscale=True))["settings"] == {"greyscale": True}


def test_a_png_records_its_resolution_once():
    stamped = exported("png", every_block(), dpi=600)
    assert png.with_resolution(png.with_resolution(blank_png(), 72), 600) == stamped
    assert png.size(stamped) == (1500, 1200)
    image = pytest.importorskip("PIL.Image").open(io.BytesIO(stamped))
    assert image.info["dpi"] == pytest.approx((600, 600), abs=0.01)
