import io
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from rocwise.document.blocks import Heading, Paragraph, ReportTable
from rocwise.document.house_style import APA
from rocwise.document.text import name
from rocwise.export.docx.page import LANDSCAPE_WIDTH, PORTRAIT_WIDTH
from rocwise.export.docx.widths import fit
from support.documents import document_of, estimate, every_block, exported, words
from support.hostile import analyze_hostile
from support.studies import analyze_example

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# The sequences of ECMA-376's schema, as far as we use them. Word refuses any other order.
ORDER = {
    "pPr": "pStyle keepNext keepLines pageBreakBefore widowControl numPr bidi spacing ind jc outlineLvl sectPr",
    "rPr": "rFonts b bCs i iCs color w sz szCs rtl lang",
    "tblPr": "tblStyle bidiVisual tblW jc tblBorders tblLayout tblCellMar",
    "tcPr": "tcW tcBorders vAlign",
    "sectPr": "headerReference footerReference pgSz pgMar bidi",
    "style": "name basedOn qFormat pPr rPr tblPr",
    "lvl": "start numFmt pStyle lvlText pPr",
    "tbl": "tblPr tblGrid tr",
}


def parts_of(document):
    with zipfile.ZipFile(io.BytesIO(exported("docx", document))) as package:
        return {name: ElementTree.fromstring(package.read(name)) for name in package.namelist() if "media" not in name}


def body_of(document):
    return parts_of(document)["word/document.xml"]


def text_of(element):
    return "".join(each.text or "" for each in element.iter(f"{W}t"))


def wide_table(columns, rows=2):
    cells = [words("Name"), *[estimate(0.5, 0.4, 0.6)] * columns]
    return ReportTable(words("Wide"), [words("Head")] * (columns + 1), [cells] * rows)


@pytest.mark.parametrize("language", ["en", "he"])
def test_elements_follow_the_schema_and_styles_exist(language):
    document = every_block(language)
    parts = parts_of(document._replace(blocks=[wide_table(12), *document.blocks]))
    elements = [element for part in parts.values() for element in part.iter()]
    for element in elements:
        if order := ORDER.get(element.tag.removeprefix(W)):
            places = [order.split().index(child.tag.removeprefix(W)) for child in element]
            assert places == sorted(places)
    used = {each.get(f"{W}val") for each in elements if each.tag in (f"{W}pStyle", f"{W}tblStyle")}
    assert used <= {style.get(f"{W}styleId") for style in parts["word/styles.xml"]}


def test_python_docx_reads_every_block():
    read = pytest.importorskip("docx").Document(io.BytesIO(exported("docx", every_block())))
    assert [(each.style.name, each.text) for each in read.paragraphs] == [
        ("Title", "Title"),
        ("Heading 1", "First"),
        ("Prose", "Prose with p < .001"),
        ("List Bullet", "one"),
        ("List Bullet", "two"),
        ("Heading 2", "Grouped"),
        ("Caption", "Table 1"),
        ("Caption Title", "Accuracy"),
        ("Note", "Note. A note."),
        ("Caption", "Figure 1"),
        ("Caption Title", "Marks"),
        ("Figure", ""),
        ("Note", "Note. A figure's note."),
        ("Bibliography", "Author, A. (2000)."),
    ]
    assert [run.text for run in read.paragraphs[2].runs if run.italic] == ["p"]
    assert [cell.text for cell in read.tables[0].rows[1].cells][2:] == ["1,200", ".667 [.500, .800]", "∞"]
    assert read.inline_shapes[0].width.inches == 5
    assert read.sections[0].footer.paragraphs[0].text == "Footer"


def test_a_table_has_only_horizontal_rules_and_repeats_its_header():
    body = body_of(every_block())
    borders = [side.tag for name in ("tblBorders", "tcBorders") for each in body.iter(W + name) for side in each]
    assert set(borders) == {f"{W}top", f"{W}bottom"}
    assert [row.find(f"{W}trPr/{W}tblHeader") is not None for row in body.iter(f"{W}tr")] == [True, False, False]


def test_hebrew_runs_right_to_left_and_numbers_do_not():
    body = body_of(analyze_example("he")._document)
    assert all(table.find(f"{W}tblPr/{W}bidiVisual") is not None for table in body.iter(f"{W}tbl"))
    for run in body.iter(f"{W}r"):
        is_rtl = run.find(f"{W}rPr/{W}rtl") is not None
        assert is_rtl or not re.search("[א-ת]", text_of(run))
        assert not (is_rtl and re.search(r"[A-Za-z]|\.\d", text_of(run)))
    direction = {text_of(each): each.find(f"{W}pPr/{W}bidi").get(f"{W}val") for each in body.iter(f"{W}p")}
    assert (direction[".864"], direction["תוצאות"]) == ("0", "1")
    assert any("\u200e[.79,\u00a0.91]\u200e" in text for text in direction)
    assert any("p\u00a0<\u00a0.001" in text for text in direction)


def test_a_table_gives_up_one_thing_at_a_time_to_fit():
    fits = [fit(wide_table(columns)) for columns in (3, 6, 8, 11, 40)]
    assert [(each.size, each.is_landscape, each.columns[1].is_stacked) for each in fits] == [
        (10, False, False),
        (10, False, True),
        (9, False, True),
        (10, True, True),
        (8, True, True),
    ]
    for each in fits:
        page = LANDSCAPE_WIDTH if each.is_landscape else PORTRAIT_WIDTH
        assert sum(column.width for column in each.columns) == pytest.approx(page)


def test_a_heading_turns_with_its_wide_table():
    body = body_of(document_of(Heading(words("Above")), wide_table(12), Paragraph(words("After"))))
    wanted = ("Title", "Above", "After")
    marks = [
        each.get(f"{W}orient") or each.text for each in body.iter() if each.tag == f"{W}pgSz" or each.text in wanted
    ]
    assert marks == ["Title", "portrait", "Above", "landscape", "After", "portrait"]


def test_hostile_names_stay_text():
    text = text_of(body_of(analyze_hostile()._document))
    assert "=1+1<script>alert(1)</script>" in text
    assert "&amp; ]]> /* !x. HOST" in text
    assert "\u202e" not in text


@pytest.mark.native
@pytest.mark.skipif(not (shutil.which("soffice") and shutil.which("pdftotext")), reason="needs LibreOffice and Poppler")
def test_libreoffice_keeps_numbers_whole_and_repeats_headers(tmp_path):
    report = analyze_example("he")
    report.export(tmp_path / "hebrew.docx")
    (tmp_path / "long.docx").write_bytes(exported("docx", document_of(wide_table(1, rows=60))))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "hebrew.docx", "long.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    hebrew, long = (
        subprocess.check_output(["pdftotext", "-raw", f"{name}.pdf", "-"], cwd=tmp_path, text=True)
        for name in ("hebrew", "long")
    )
    assert all(APA.proportion(marker["auc"])[0].text in hebrew for marker in report.to_dict()["markers"])
    assert set(re.findall(r"\d+", report.findings)) <= set(re.findall(r"\d+", hebrew))
    assert long.count("Head Head") == long.count("\f") > 1


def test_greek_and_latin_inside_a_hebrew_name_are_not_marked_right_to_left():
    body = body_of(document_of(Paragraph(name("רמת β-hCG ושל CD4+ (בדם)")), language="he"))
    left_to_right = [text_of(run) for run in body.iter(f"{W}r") if run.find(f"{W}rPr/{W}rtl") is None]
    assert [each for each in left_to_right if each.strip("\u200e")] == ["Title", "β-hCG", "CD4+"]


def test_a_table_with_more_columns_than_word_allows_is_set_in_parts():
    tables = list(body_of(document_of(wide_table(100))).iter(f"{W}tbl"))
    widths = [len(table.find(f"{W}tblGrid")) for table in tables]
    assert max(widths) <= 63
    assert sum(widths) - len(tables) == 100
