"""Questions about what a row stands for: a count of people, one of a subject's visits, or a row filtered out."""

import math
import re
from collections.abc import Iterator

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.data.dataset import Column, Dataset
from rocwise.problems import Fix, Notice
from rocwise.settings.study import StudyOptions

_FILTER = "filter_$"
_PERSON = r"(patient|pat|pt|subject|subj|participant|person|record|respondent|study|case|child|animal)"
_NUMBER = r"(id|no|nr|num|number|code|#)"
_IDENTIFIER = re.compile(
    rf"{_PERSON}[\W_]*{_NUMBER}\.?|id[\W_]*({_PERSON}|{_NUMBER})?|u?subjid|[ps]id|mrn|patient|subject|participant|case"
    r"|((מספר|מס.?|מזהה|קוד)[ _]?)?ה?(נבדק|מטופל|משתתף|חולה)|מזהה|ת\W?ז\W?|(תעודת|מספר)[ _]זהות",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"(no|nr|num|number|#|row|obs|index|pair|n|מספר|מס)\W?", re.IGNORECASE)
_COUNT = re.compile(
    r"(cell[ _]?)?counts?|freq(uency)?|n|(n|(number|no\.?)[ _]of)[ _](patients|subjects|people|obs)"
    r"|שכיחות|כמות|מספר[ _]ה?(נבדקים|מטופלים|חולים)",
    re.IGNORECASE,
)
_FEWEST_SUBJECTS = 5  # with fewer values, a column called "patient" or "case" is a grouping
_MOST_CELLS, _MOST_FACTORS, _MOST_RATINGS = 2000, 6, 20
_NEARLY_FULL = 0.8


def is_identifier(name: str) -> bool:
    return _IDENTIFIER.fullmatch(name) is not None


def filter_question(table: Dataset, options: StudyOptions) -> Iterator[Notice]:
    if options.filter is not None:
        return
    for column in _unexplained(table, options):
        if column.name.lower() == _FILTER and 0 < (chosen := np.count_nonzero(~filtered_out(column))) < table.rows:
            slots = {"chosen": int(chosen), "rows": table.rows}
            use = Fix("questions.answer.filter", {"filter": column.name}, slots)
            ignore = _ignoring("questions.answer.all_rows", column, options)._replace(values=slots)
            yield Notice("questions.filter", use, ignore, column=column.name, **slots)


def filtered_out(column: Column) -> Bools:
    """As in SPSS, 0 or missing; and FALSE."""
    rows: Bools = column.missing | (column.numbers == 0)
    return rows | (column.text_codes == column.texts.index("FALSE")) if "FALSE" in column.texts else rows


def row_questions(table: Dataset, options: StudyOptions, has_state: Bools, has_scores: Bools) -> Iterator[Notice]:
    spare, rows = _unexplained(table, options), has_state & has_scores
    identifiers = [column for column in spare if _IDENTIFIER.fullmatch(column.name)]
    is_one_row_each = any(map(_is_distinct, identifiers))
    are_weights_settled = options.unweighted or options.weight or table.weight
    if not are_weights_settled and not is_one_row_each and (column := _likely_counts(table, options, spare, rows)):
        slots = {"rows": int(np.count_nonzero(rows)), "total": int(column.numbers[rows].sum())}
        use = Fix("questions.answer.counts", {"weight": column.name}, slots)
        ignore = _ignoring("questions.answer.not_counts", column, options)
        yield Notice("questions.counts", use, ignore, column=column.name, **slots)
    if options.cluster is not None and options.cluster not in options.ignored_columns:
        identifiers.insert(0, table[options.cluster])
    for column in (column for column in identifiers if not _is_distinct(column)):
        if question := _split_visits(table, column, options, has_state, has_scores) or _repeats(column, options, rows):
            yield question
            return


def ratings_question(table: Dataset, options: StudyOptions, groups: tuple[Column, Column]) -> Iterator[Notice]:
    """With a column per group, the two may hold how many people got each rating that a third column lists."""
    rows, names = ~table.is_spacing, [group.name for group in groups]
    if table.rows > _MOST_RATINGS or not all(_holds_counts(np.nan_to_num(group.numbers[rows])) for group in groups):
        return
    for column in _unexplained(table, options):
        steps = np.diff(column.numbers[rows])
        is_ordered = column.kind == "text" or np.all(steps > 0) or np.all(steps < 0)
        if is_ordered and not is_numbering(column) and _is_distinct(column) and not column.missing[rows].any():
            total = int(sum(np.nansum(group.numbers) for group in groups))
            use = Fix("questions.answer.ratings", {"counts_of": column.name}, {"total": total})
            ignore = _ignoring("questions.answer.not_ratings", column, options)
            yield Notice("questions.counts_by_group", use, ignore, column=column.name, groups=names)
            return


def is_numbering(column: Column) -> bool:
    """Whether its name says that it only numbers the rows."""
    return bool(_IDENTIFIER.fullmatch(column.name) or _SERIAL.fullmatch(column.name))


def _unexplained(table: Dataset, options: StudyOptions) -> list[Column]:
    """The columns that have no role, and that the user has not been asked about."""
    known = {*options.columns_in_use, *options.ignored_columns, *options.computed}
    return [column for column in table.columns if column.name not in known]


def _ignoring(label: str, column: Column, options: StudyOptions) -> Fix:
    return Fix(label, {"ignored_columns": (*options.ignored_columns, column.name)})


def _value_codes(column: Column) -> Indices:
    """The same number for the same value, from 0; -1 where it is missing."""
    if "value codes" not in column.derived:
        codes = np.full(len(column.numbers), -1) if column.text_codes is None else column.text_codes.astype(np.intp)
        has_number = ~np.isnan(column.numbers)
        codes[has_number] = len(column.texts) + np.unique(column.numbers[has_number], return_inverse=True)[1]
        column.derived["value codes"] = codes
    found: Indices = column.derived["value codes"]
    return found


def _is_distinct(column: Column) -> bool:
    if "is distinct" not in column.derived:
        numbers = column.numbers[~np.isnan(column.numbers)]
        numbers = numbers if np.all(numbers[1:] >= numbers[:-1]) else np.sort(numbers)
        values = len(numbers) - np.count_nonzero(numbers[1:] == numbers[:-1]) + len(column.texts)
        column.derived["is distinct"] = values == np.count_nonzero(~column.missing)
    return bool(column.derived["is distinct"])


def _rows_per_subject(column: Column, rows: Bools) -> Indices:
    codes = _value_codes(column)
    return np.bincount(codes[rows & (codes >= 0)], minlength=int(codes.max()) + 1)


def _repeats(column: Column, options: StudyOptions, rows: Bools) -> Notice | None:
    per_subject = _rows_per_subject(column, rows)
    subjects, most = int(np.count_nonzero(per_subject)), int(per_subject.max(initial=0))
    if options.cluster is not None or most < 2 or subjects < _FEWEST_SUBJECTS:
        return None
    use = Fix("questions.answer.subjects", {"cluster": column.name, **({"one_row": None} if options.one_row else {})})
    ignore = _ignoring("questions.answer.independent", column, options)
    slots = {"rows": int(per_subject.sum()), "subjects": subjects, "most": most}
    # A reader study has several rows per subject by design.
    others = [] if options.reader or options.modality else [*_one_row_answers(column), ignore]
    return Notice("questions.repeated_subjects", use, *others, column=column.name, **slots)


def _one_row_answers(column: Column) -> list[Fix]:
    ways = ("first", "last", "mean")
    return [Fix(f"questions.answer.one_row.{way}", {"cluster": column.name, "one_row": way}) for way in ways]


def _split_visits(
    table: Dataset, column: Column, options: StudyOptions, has_state: Bools, has_scores: Bools
) -> Notice | None:
    """Subjects who would be dropped because no one row of theirs holds both the state and the scores."""
    with_state, with_scores, whole = (
        _rows_per_subject(column, rows) > 0 for rows in (has_state, has_scores, has_state & has_scores)
    )
    apart, together = int(np.count_nonzero(with_state & with_scores & ~whole)), int(np.count_nonzero(whole))
    if apart <= together:
        return None
    fixes = _one_row_answers(column)
    if all(
        _rows_per_subject(column, ~table[name].missing).max() < 2 for name in (options.state, *options.markers) if name
    ):
        fixes = [fixes[0]._replace(code="questions.answer.join", values={"column": column.name})]  # all ways agree
    fixes += [_ignoring("questions.answer.complete_rows", column, options)] * bool(together)
    return Notice("questions.separate_rows", *fixes, column=column.name, subjects=apart, state=options.state)


def _holds_counts(numbers: Floats) -> bool:
    return len(numbers) > 1 and bool(np.all((numbers >= 0) & (numbers == np.floor(numbers)) & (numbers < math.inf)))


def _likely_counts(table: Dataset, options: StudyOptions, spare: list[Column], rows: Bools) -> Column | None:
    """A column of whole numbers that is named as counts are, or beside which the other columns form a cross-table."""

    def could_be(column: Column) -> bool:
        numbers = column.numbers[rows & ~column.missing]
        is_serial = 4 * np.count_nonzero(np.diff(numbers) == 1) >= 3 * len(numbers) or _IDENTIFIER.fullmatch(
            column.name
        )
        return _holds_counts(numbers) and numbers.max() > 1 and not is_serial

    if named := next((column for column in spare if _COUNT.fullmatch(column.name) and could_be(column)), None):
        return named
    if table.rows > _MOST_CELLS or not rows.any():
        return None
    analysed = [table[name] for name in (options.state, *options.markers) if name]
    if _is_cross_table(analysed, rows):
        return next(filter(could_be, reversed(spare)), None)  # counts usually come last
    for column in reversed(spare if len(table.columns) <= _MOST_FACTORS else []):
        if could_be(column) and _is_cross_table([each for each in table.columns if each is not column], rows):
            return column
    return None


def _is_cross_table(factors: list[Column], rows: Bools) -> bool:
    """Whether nearly every combination of these columns' values has a row, and none has two."""
    codes = [_value_codes(column)[rows].tolist() for column in factors]
    combinations, count = math.prod(len(set(each)) for each in codes), len(codes[0])
    return count >= combinations * _NEARLY_FULL and len(set(zip(*codes, strict=True))) == count
