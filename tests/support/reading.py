"""Short ways to read a made-up file and to see what the reader said."""

import io
import zipfile

import pytest
import xlsxwriter

from rocwise.data.readers import read_bytes
from rocwise.i18n import LANGUAGES, Translator
from rocwise.problems import InputError


def read(data, **options):
    table = read_bytes(data.encode() if isinstance(data, str) else data, **options)
    for notice in (*table.notices, *table.open_questions([column.name for column in table.columns])):
        _say(notice)
    return table


def refusal(data, reader=read, **options):
    with pytest.raises(InputError) as caught:
        reader(data, **options)
    _say(caught.value.notice)
    return caught.value.notice


def codes(table):
    return [notice.code.removeprefix("read.") for notice in table.notices]


def xlsx(finish=None, **sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
        if finish:
            finish(book, book.worksheets()[0])
    return stream.getvalue()


def ods(**sheets):
    """Each sheet is the XML of its rows, which `ods_row` writes."""
    tables = "".join(f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items())
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return stream.getvalue()


def ods_row(cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(map(_ods_cell, cells))}</table:table-row>"


def _ods_cell(cell):
    if not isinstance(cell, str):
        return f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
    if cell.endswith("%"):
        return f'<table:table-cell office:value-type="percentage" office:value="{float(cell[:-1]) / 100}"/>'
    return f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'


def _say(notice):
    """Every message that a test meets must have its sentence, slots and buttons in both languages."""
    for words in map(Translator, LANGUAGES):
        assert notice.text(words)
        assert all(fix.label(words) for fix in notice.fixes)
