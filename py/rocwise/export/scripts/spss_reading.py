"""SPSS commands that open the user's file, and give each column in use as `cellN` (text) or `numberN`, or both."""

import re
from collections.abc import Iterator

import numpy as np

from rocwise.data.dataset import Column
from rocwise.data.readers.numbers import OTHER_MARK
from rocwise.document.text import printable
from rocwise.export.scripts.recipe import IGNORED, Recipe, bare
from rocwise.export.scripts.spss_text import comment, listed, string
from rocwise.i18n import Translator

_MOST_TEXTS_LISTED = 200
_WIDEST_CELL = 2000
# GET DATA knows only these and LOCALE.
_ENCODINGS = {"utf-8": "UTF8", "utf-8-sig": "UTF8", "utf-16": "UTF16", "utf-16-le": "UTF16LE", "utf-16-be": "UTF16BE"}
_NAME_IN_FILE = re.compile(r"(?:[^\W\d_]|@)(?:[\w.@#$]*[\w@#$])?")


def cell(column: Column) -> str:
    return f"cell{column.position + 1}"


def number(column: Column) -> str:
    return f"number{column.position + 1}"


def can_open(recipe: Recipe) -> bool:
    """Whether SPSS can be told to read the file as rocwise did."""
    source, columns = recipe.table.source, recipe.columns
    recoded = [text for variable in recipe.variables for recode in variable.recodes for text in recode.texts]
    if any(printable(text) != text for text in (source.name, source.sheet or "", *recoded)):
        return False
    if any(np.isinf(column.numbers).any() for column in columns):
        return False
    if any(len(_like_numbers(column)) > _MOST_TEXTS_LISTED for column in _read_as_numbers(recipe)):
        return False
    if source.format in ("spss", "stata"):
        return all(_NAME_IN_FILE.fullmatch(column.name) for column in columns)
    if source.format == "text" and (source.encoding or "utf-8") not in _ENCODINGS:
        # LOCALE depends on the computer, so it is safe only for plain ASCII cells in a file of single bytes.
        is_plain = all(text.isascii() for column in columns for text in column.texts)
        if not (is_plain and (source.encoding or "").startswith(("cp12", "windows", "iso", "latin", "mac", "ascii"))):
            return False
    return source.format in ("xlsx", "xls") or (source.format == "text" and not recipe.has_notice("read.line_breaks"))


def opens_in_pspp(recipe: Recipe) -> bool:
    source = recipe.table.source
    is_wide = (source.encoding or "").startswith(("utf-16", "utf-32"))
    return source.format in ("text", "spss") and not is_wide and not source.has_bare_returns


def opening(recipe: Recipe, words: Translator) -> Iterator[str]:
    source, columns = recipe.table.source, recipe.columns
    yield comment(words("script.reads", file=source.name), words("script.spss.folder"))
    if source.format == "text":
        yield from _delimited(recipe, words)
        yield from _tidied(recipe, columns, words)
        return
    worded = [column for column in columns if column.texts or column.is_string]
    names = [cell(column) if column in worded else number(column) for column in columns]
    if source.format in ("spss", "stata"):
        in_file = [column.name for column in columns]
        command = "GET" if source.format == "spss" else "GET STATA"
        yield f"{command} FILE={string(source.name)}.\nWEIGHT OFF.\nFILTER OFF."
    else:
        in_file = [f"V{column.position + 1}" for column in columns]
        yield _workbook(recipe)
    yield f"MATCH FILES /FILE=* /KEEP={listed(in_file)}.\nRENAME VARIABLES ({listed(in_file)} =\n    {listed(names)})."
    if source.format not in ("spss", "stata"):
        yield "\n".join(f"ALTER TYPE {name} ({'A255' if name.startswith('cell') else 'F16.8'})." for name in names)
    for column in worded if source.format == "spss" else ():
        if column.missing.any():  # PSPP can test only a number for user-missing values
            name = cell(column)
            yield f"AUTORECODE {name} /INTO held_{name}.\nIF (MISSING(held_{name})) {name} = ''."
    yield from _tidied(recipe, worded, words)


def _delimited(recipe: Recipe, words: Translator) -> Iterator[str]:
    source = recipe.table.source
    named = _ENCODINGS.get(source.encoding or "utf-8", "LOCALE")
    widths = {column.position: _width(column) for column in recipe.columns}
    variables = listed(f"cell{position + 1} A{widths.get(position, 1)}" for position in range(recipe.width))
    separator = "\\t" if source.separator == "\t" else (source.separator or ",")
    yield (
        f"GET DATA /TYPE=TXT\n  /FILE={string(source.name)}\n  /ENCODING={string(named)}\n"
        f"  /ARRANGEMENT=DELIMITED /DELCASE=LINE /FIRSTCASE={source.first_row}\n"
        f"  /DELIMITERS={string(separator)} /QUALIFIER='\"'\n  /VARIABLES={variables}."
    )
    if recipe.has_notice("read.rows_below"):
        yield f"{comment(words('script.spss.rows_below'))}\nN OF CASES {recipe.table.rows}.\nEXECUTE."


def _width(column: Column) -> int:
    return min(max((len(text.encode()) for text in column.texts), default=0) + 60, _WIDEST_CELL)


def _workbook(recipe: Recipe) -> str:
    source, letters, width = recipe.table.source, "", recipe.width
    while width:
        width, place = divmod(width - 1, 26)
        letters = chr(ord("A") + place) + letters
    cells = f"A{source.first_row}:{letters}{source.first_row + recipe.table.rows - 1}"
    return (
        f"GET DATA /TYPE={source.format.upper()}\n  /FILE={string(source.name)}\n"
        f"  /SHEET=NAME {string(source.sheet or '')}\n  /CELLRANGE=RANGE '{cells}' /READNAMES=OFF."
    )


def _read_as_numbers(recipe: Recipe) -> list[Column]:
    used = [column for variable in recipe.variables if variable.reads_numbers for column in variable.columns]
    return list(dict.fromkeys(used))


def _like_numbers(column: Column) -> list[str]:
    """Texts that start as a number does, and that NUMBER would complain of."""
    return [printable(text) for text in map(bare, column.texts) if re.match(r"[-+.,\d]", text)]


def _tidied(recipe: Recipe, columns: list[Column], words: Translator) -> Iterator[str]:
    if not columns:
        return
    ignored = [string(character) for character in IGNORED if character not in "\t\r\n\ufeff"]
    steps = [f"COMPUTE cell = REPLACE(cell, {character}, '')." for character in ignored]
    yield _repeated(comment(words("script.tidy")), {"cell": [cell(column) for column in columns]}, steps)
    if numeric := [column for column in _read_as_numbers(recipe) if column in columns]:
        yield comment(words("script.spss.numbers")) + "\nSTRING #text (A60)."
        yield from _as_numbers(numeric, recipe.table.source.decimal or ".")


def _as_numbers(columns: list[Column], decimal: str) -> Iterator[str]:
    """Columns that need the same steps share one loop."""
    alike: dict[tuple[str, ...], list[Column]] = {}
    for column in columns:
        alike.setdefault(tuple(_number_steps(column, decimal)), []).append(column)
    for steps, shared in alike.items():
        names = {"cell": list(map(cell, shared)), "parsed": list(map(number, shared))}
        yield _repeated("", names, list(steps))


def _number_steps(column: Column, decimal: str) -> Iterator[str]:
    other = OTHER_MARK[decimal]
    yield "COMPUTE #text = REPLACE(REPLACE(REPLACE(cell, '−', '-'), '%', ''), \"'\", '')."
    if texts := _like_numbers(column):
        yield f"IF (ANY(cell, {listed(map(string, texts), ', ')})) #text = ''."
    # The other mark groups thousands only before three digits.
    yield (
        f"IF (INDEX(#text, '{decimal}') = 0 AND LENGTH(RTRIM(#text)) - RINDEX(#text, '{other}') <> 3)\n"
        f"    #text = REPLACE(#text, '{other}', '{decimal}')."
    )
    # Unlike F, these two formats do not depend on the computer's locale.
    yield (
        "IF (INDEX(#text, '0123456789', 1) > 0 AND INDEX(#text, '0123456789+-.,', 1) = 1)\n"
        f"    parsed = NUMBER(#text, {'COMMA' if decimal == '.' else 'DOT'}40.0)."
    )
    if not np.any(np.abs(column.numbers) > 1):
        yield "IF (INDEX(cell, '%') > 0) parsed = parsed / 100."


def _repeated(remark: str, names: dict[str, list[str]], steps: list[str]) -> str:
    over = "\n  /".join(f"{stand_in} = {listed(each)}" for stand_in, each in names.items())
    return "\n".join(filter(None, [remark, f"DO REPEAT {over}.", *steps, "END REPEAT."]))
