"""Text where a marker's numbers should be. Each kind of it is asked about on its own."""

import re
from collections.abc import Iterator

import numpy as np

from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.answers import added
from rocwise.data.study.categories import MAX_CATEGORIES, rows_with_texts
from rocwise.data.study.yes_no import UsualWords, result_questions, usual_words
from rocwise.problems import Fix, Notice
from rocwise.settings.study import StudyOptions

SETTLING = ("text_as_number", "text_as_lowest", "text_as_highest")
# Not 1,234, whose comma could mark thousands or decimals.
_FLAGGED = re.compile(
    r"(?![1-9]\d{0,2},\d{3}(?!\d))(-?\d+(?:[.,]\d+)?)\s*(?:[*!#†↑↓]+|\(?(?:HH?|LL?|high|low)\)?)", re.I
)
_KINDS = {
    "number": _FLAGGED,
    "lowest": re.compile(
        r"(<|below|under)\s*(l?lo[dq]|m?dl|(the )?(detection|limit).*)|bdl|bl[dq]|bloq|n\.?d\.?"
        r"|not detect\w+|(un|non-?)detect\w+|מתחת לסף.*|לא זוהה",
        re.IGNORECASE,
    ),
    "highest": re.compile(r"(>|above|over)\s*(u?loq|uln|max|(the )?(range|limit).*)|alq|tntc|מעל הסף.*", re.IGNORECASE),
}
_NEGATIVE = re.compile(r"neg(ative)?\.?|non-?\s?reactive|nr|שלילי", re.IGNORECASE)
_TITRE = re.compile(r"([<≤>≥]?)=?\s*1\s*[:/]\s*(\d+)")
_GRADE = re.compile(r"(\++)|([1-4])\+|trace|עקבות", re.IGNORECASE)


def needs_levels(column: Column) -> bool:
    """Whether the column is made of a few words, which only the user can put in order."""
    words = set(column.texts) - {"TRUE", "FALSE"} - set(column.limits)
    return column.kind == "text" and 0 < len(words) <= MAX_CATEGORIES and bool(np.isnan(column.numbers).all())


def as_yes_no(column: Column, marker: str, options: StudyOptions) -> UsualWords | None:
    """The column's words by meaning, if they are a usual pair and any others are to be left out."""
    if marker in options.levels or not needs_levels(column):
        return None
    usual = usual_words(_words(column, marker, options))
    return usual if usual and (not usual.others or marker in options.text_as_missing) else None


def _words(column: Column, marker: str, options: StudyOptions) -> list[str]:
    return [text for text in column.texts if text not in options.missing.get(marker, ())]


def flagged_number(text: str) -> float | None:
    """12.5 for `12.5*` or `12.5 H`."""
    found = _FLAGGED.fullmatch(text)
    return float(found[1].replace(",", ".")) if found else None


def text_questions(table: Dataset, column: Column, marker: str, options: StudyOptions) -> Iterator[Notice]:
    """`marker` is the column's name in the settings, which differs with a column per group."""
    if marker in options.text_as_missing or marker in options.levels or as_yes_no(column, marker, options):
        return
    texts = [text for text in column.texts if text not in column.limits]
    settled = {text for setting in ("missing", *SETTLING) for text in getattr(options, setting).get(marker, ())}
    if not (stray := [text for text in texts if text not in settled]):
        return
    if needs_levels(column):
        yield _order_question(column, marker, options)
        return
    by_kind: dict[str | None, list[str]] = {}
    for text in stray:
        by_kind.setdefault(text_kind(text), []).append(text)
    for kind in (kind for kind in (*_KINDS, None) if kind in by_kind):
        values = by_kind[kind]
        rows = table.row_numbers(np.flatnonzero(rows_with_texts(column, values))).tolist()
        # The setting for a whole column would cover its other kinds of text too.
        is_only_kind = len(values) == len(texts)
        missing = text_as_missing(marker, options)
        fixes = [missing if is_only_kind else missing._replace(changes=added(options, "missing", marker, values))]
        if kind is not None:
            fixes.insert(0, Fix(f"questions.answer.{kind}", added(options, f"text_as_{kind}", marker, values)))
        code = "study.stray_text" if kind is None else f"questions.text.{kind}"
        yield Notice(code, *fixes, column=column.name, values=values, rows=rows, count=len(rows))


def text_as_missing(marker: str, options: StudyOptions) -> Fix:
    return Fix("study.fix.text_missing", {"text_as_missing": (*options.text_as_missing, marker)})


def text_kind(text: str) -> str | None:
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(text)), None)


def _order_question(column: Column, marker: str, options: StudyOptions) -> Notice:
    words = _words(column, marker, options)
    for place in (_titre_place, _grade_place):
        places = {word: found for word in words if (found := place(word)) is not None}
        if len(set(places.values())) == len(words):
            levels = tuple(sorted(words, key=places.__getitem__))
            fix = Fix("questions.answer.order", {"levels": {**options.levels, marker: levels}})
            return Notice("questions.proposed_order", fix, column=column.name, levels=", ".join(levels))
    unordered = Notice("study.order_levels", column=column.name, values=words)
    return next(result_questions(column.name, marker, words, options), unordered)


def _titre_place(word: str) -> float | None:
    if found := _TITRE.fullmatch(word):
        return int(found[2]) + {"<": -0.5, ">": 0.5}.get(found[1], 0.0)
    return -1.0 if _NEGATIVE.fullmatch(word) else None


def _grade_place(word: str) -> float | None:
    """A dipstick's negative, trace, +, ++ or 1+, 2+."""
    if found := _GRADE.fullmatch(word):
        return len(found[1]) if found[1] else int(found[2] or 0)
    return -1.0 if _NEGATIVE.fullmatch(word) or word in ("-", "−", "–") else None
