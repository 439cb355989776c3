"""A test with two results, written as words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rocwise.problems import Fix, Notice
from rocwise.settings.study import StudyOptions

# The spellings of a positive result, then of a negative one. Pairs are not mixed: beside "Positive" and "Negative",
# a dash or "No" may well mean that the test was not done.
_PAIRS = [
    (re.compile(positive, re.IGNORECASE), re.compile(negative, re.IGNORECASE))
    for positive, negative in (
        (r"pos(itive)?\.?|\+ve|חיובית?", r"neg(ative)?\.?|[-−–]ve|שלילית?"),
        (r"\+", r"[-−–]"),
        (r"y(es)?|כן", r"no?|לא"),
        (r"true", r"false"),
        (r"reactive", r"(non|not)[- ]?reactive"),
        (r"detected|זוהה", r"(non|not|un)[- ]?detected|לא זוהה"),
        (r"present|יש", r"absent|אין"),
        (r"abnormal|לא תקי(ן|נה)|פתולוגית?", r"normal|תקי(ן|נה)"),
        (r"malignant|ממאיר", r"benign|שפיר"),
    )
]


class UsualWords(NamedTuple):
    positive: list[str]
    negative: list[str]
    others: list[str]


def usual_words(words: Iterable[str]) -> UsualWords | None:
    """The words sorted by meaning, if they hold both halves of just one usual pair."""
    words, found = list(words), []
    for pair in _PAIRS:
        positive, negative = (list(filter(pattern.fullmatch, words)) for pattern in pair)
        if positive and negative:
            found.append(UsualWords(positive, negative, [word for word in words if word not in positive + negative]))
    return found[0] if len(found) == 1 else None


def result_questions(column: str, marker: str, words: list[str], options: StudyOptions) -> Iterator[Notice]:
    """Which of two words is the positive result, or what the other words beside a usual pair are."""

    def ordered(*levels: str) -> dict[str, object]:
        return {"levels": {**options.levels, marker: levels}}

    if len(words) == 2:
        answers = (
            Fix("questions.answer.positive", ordered(other, word), {"value": word})
            for word, other in (words, words[::-1])
        )
        yield Notice("yes_no.which_positive", *answers, column=column, values=words)
    elif (usual := usual_words(words)) is not None:
        positive, negative, others = usual
        left_out = {"text_as_missing": (*options.text_as_missing, marker)}
        fixes = [Fix("yes_no.answer.leave_out", left_out, {"values": others})]
        if len(words) == 3:
            fixes.append(Fix("yes_no.answer.between", ordered(*negative, *others, *positive), {"values": others}))
        yield Notice("yes_no.other_results", *fixes, column=column, values=others, pair=[positive[0], negative[0]])
