"""A study divided into a training set and a validation set. Which rows are which is never guessed."""

from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools
from rocwise.data.study.categories import Categories
from rocwise.data.study.study import MIN_GROUP, Study, shortfall
from rocwise.i18n import Phrase
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.resampling import ABOUT_THE_SPLIT

_NO_SPLIT = Fix("split.fix.none", dict.fromkeys(("split", *ABOUT_THE_SPLIT)))
_AGAIN = Fix("split.fix.again", dict.fromkeys(ABOUT_THE_SPLIT))


class Part(NamedTuple):
    study: Study
    values: tuple[str, ...]  # of the split column
    has_blanks: bool


class Split(NamedTuple):
    categories: Categories
    training: Part
    evaluation: Part
    left_out: int  # participants in neither set


def divide(
    study: Study, column: str, training: str | None, evaluation: tuple[str, ...], is_rest: bool, blank: str | None
) -> Split:
    """The arguments are the settings `split`, `training`, `evaluation`, `evaluate_rest` and `blank_split`."""
    categories = study.categories(column)
    is_blank = categories.codes < 0
    blanks = study.sample.count(is_blank)
    if training is None and not (blanks and blank == "training"):
        raise _which_is_training(categories, blanks)
    trained = () if training is None else (categories.find(training),)
    others = tuple(value for value in categories.values if value not in trained)
    is_named = bool(evaluation) or is_rest
    blanks_alone = bool(blanks) and blank == "validation" and not is_named
    tested = () if blanks_alone else tuple(map(categories.find, evaluation)) or others
    if shared := set(trained) & set(tested):
        raise InputError("split.both", _AGAIN, column=column, value=categories.label(shared.pop()))
    questions = Questions()
    if len(others) > 1 and not (is_named or blanks_alone):
        questions.append(_which_is_validation(categories, others))
    if blanks and blank is None:
        answers = _answers_for_blanks(categories, others, is_named)
        questions.append(Notice("split.blank", *answers, column=column, count=blanks))
    questions.ask()

    def rows_of(values: tuple[str, ...], side: str) -> Bools:
        return categories.rows_with(values) | (is_blank & (blank == side))

    seen, unseen = rows_of(trained, "training"), rows_of(tested, "validation")
    _check_independent(study, column, seen, unseen)
    return Split(
        categories,
        Part(_subset(study, seen, "training"), trained, bool((seen & is_blank).any())),
        Part(_subset(study, unseen, "evaluation"), tested, bool((unseen & is_blank).any())),
        study.sample.count(~seen & ~unseen),
    )


def _answers(categories: Categories, values: tuple[str, ...], setting: str) -> list[Fix]:
    return [Fix(f"split.fix.{setting}", {setting: value}, {"value": categories.label(value)}) for value in values]


def _answers_for_blanks(categories: Categories, others: tuple[str, ...], is_named: bool) -> list[Fix]:
    """Until the validation values are named, blanks may be that set alone or share it with the other values."""
    answers = [Fix(f"split.fix.blank.{to}", {"blank_split": to}) for to in ("validation", "training", "neither")]
    if others and not is_named:
        labels = {"values": [categories.label(value) for value in others]}
        together = Fix("split.fix.blank.together", {"blank_split": "validation", "evaluate_rest": True}, labels)
        answers[:1] = [answers[0]._replace(code="split.fix.blank.alone"), together]
    return answers


def _which_is_training(categories: Categories, blanks: int) -> InputError:
    answers = _answers(categories, categories.values, "training")
    answers += [Fix("split.fix.blank.training", {"blank_split": "training"})] * bool(blanks)
    labels = [categories.label(value) for value in categories.values]
    return InputError("split.choose", *answers, _NO_SPLIT, column=categories.column.name, values=labels)


def _which_is_validation(categories: Categories, others: tuple[str, ...]) -> Notice:
    answers = [*_answers(categories, others, "evaluation"), Fix("split.fix.rest", {"evaluate_rest": True})]
    labels = [categories.label(value) for value in others]
    return Notice("split.several", *answers, column=categories.column.name, values=labels)


def _check_independent(study: Study, column: str, seen: Bools, unseen: Bools) -> None:
    sample = study.sample
    if sample.clusters is None:
        return
    if shared := int(np.count_nonzero(sample.sum_by_cluster(seen) * sample.sum_by_cluster(unseen))):
        raise InputError("split.shared_subjects", _NO_SPLIT, column=column, count=shared)


def _subset(study: Study, rows: Bools, side: str) -> Study:
    part = study.subset(rows)
    if shortfall(sample := part.smallest_sample):
        (cases, controls), subset = sample.subjects, Phrase(f"split.subset.{side}")
        raise InputError(
            "split.too_few", _AGAIN, _NO_SPLIT, subset=subset, cases=cases, controls=controls, least=MIN_GROUP
        )
    return part
