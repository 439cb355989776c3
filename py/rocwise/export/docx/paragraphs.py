"""Runs and paragraphs, in either direction."""

import re
import string
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from rocwise.document.text import Run, Text, plain, stretches
from rocwise.export.docx.markup import BOLD, ITALIC, literal, w

LINE_BREAK = Run("\n", isolate="ltr")
_MARKS = {False: "\u200e", True: "\u200f"}
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "N"}
_LEFT_TO_RIGHT = re.compile("L(?:[LN ]*[LN])?")
_RTL = w("rtl")


def paragraph(content: str, style: str, rtl: bool, *, keep_next: bool = False, layout: str = "") -> str:
    """`layout` holds the properties that follow `bidi` in the schema: spacing, ind, jc, sectPr."""
    # Direction is always stated: a cell of a right-to-left table would otherwise show .817 as 817.
    properties = w("pPr", w("pStyle", val=style), w("keepNext") * keep_next, w("bidi", val=int(rtl)), layout)
    return w("p", properties, content)


def runs(text: Text, rtl: bool) -> str:
    """Word has no isolates, so a stretch that runs against its paragraph is fenced by direction marks."""
    pieces: list[str] = []
    before = ""
    for direction, stretch in stretches(text):
        own, characters = rtl if direction is None else direction == "rtl", plain(stretch)
        is_formula = rtl and not own and " " in characters and any(run.values for run in stretch)
        if is_formula and before.endswith(" "):
            inner = _unbroken(stretch)
        else:
            inner = [piece for run in stretch for piece in _by_script(run, own)]
        before = characters
        pieces += inner if own == rtl else [_fenced("".join(inner), rtl)]
    return "".join(pieces)


def _fenced(content: str, rtl: bool) -> str:
    """Content that runs against the direction of its paragraph, `rtl`."""
    outside, inside = _run(Run(_MARKS[rtl]), rtl), _run(Run(_MARKS[not rtl]), not rtl)
    return outside + inside + content + inside + outside


def _unbroken(formula: Text) -> list[str]:
    """Such as "p < .001" in Hebrew, which reads in the wrong order if it is broken over two lines.

    LibreOffice must break somewhere inside a left-to-right stretch, even between two digits. A space too narrow to see
    gives it a place at the start.
    """
    gap = w("r", w("rPr", w("w", val=1)), '<w:t xml:space="preserve"> </w:t>')
    joined = (run._replace(text=run.text.replace(" ", "\u00a0")) for run in formula)
    return [gap, *(_run(run, False) for run in (Run(_MARKS[False]), *joined))]


def field(instruction: str, shown: str) -> str:
    """A number that Word keeps up to date."""
    begin, separate, end = (w("r", w("fldChar", fldCharType=kind)) for kind in ("begin", "separate", "end"))
    code = w("r", f'<w:instrText xml:space="preserve"> {instruction} </w:instrText>')
    return begin + code + separate + _run(Run(shown), False) + end


def caption_number(kind: str, number: str, serial: int, rtl: bool) -> str:
    """Such as "S2", counted by Word, under a bookmark that the text refers to. `serial` differs between captions."""
    series = number.rstrip(string.digits)
    counted = field(f"SEQ {kind.title()}{series}", number.removeprefix(series))
    start = w("bookmarkStart", id=serial, name=f"_Ref_{kind}{number}")
    marked = start + (_run(Run(series), False) if series else "") + counted + w("bookmarkEnd", id=serial)
    return _fenced(marked, rtl) if rtl and series else marked


def _by_script(run: Run, rtl: bool) -> Iterator[str]:
    """Word lets `rtl` overrule a character's own direction, so Latin and Greek inside Hebrew must not bear it."""
    if not rtl:
        yield _run(run, False)
        return
    classes = "".join(map(_bidi_class, run.text))
    ends = [0, *(end for found in _LEFT_TO_RIGHT.finditer(classes) for end in found.span()), len(classes)]
    for place, (start, stop) in enumerate(pairwise(ends)):
        if start < stop:
            yield _run(run._replace(text=run.text[start:stop]), place % 2 == 0)


def _bidi_class(character: str) -> str:
    """L and R for letters, N for what can end a name such as CD4+, R too for brackets, and a space for the rest."""
    if character in "+%":
        return "N"
    return "R" if character in "()" else _CLASSES.get(unicodedata.bidirectional(character), " ")


def _run(run: Run, rtl: bool) -> str:
    if run.text == LINE_BREAK.text:
        return w("r", w("br"))
    if run.refers:
        return field(rf"REF _Ref_{run.refers} \h", run.text)
    properties = BOLD * run.bold + ITALIC * run.italic + _RTL * rtl
    content = f'<w:t xml:space="preserve">{literal(run.text)}</w:t>'
    return w("r", w("rPr", properties) if properties else "", content)
