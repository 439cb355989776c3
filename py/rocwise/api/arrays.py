"""ROC curves from arrays. They go through the same code as `analyze`."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from rocwise.api.analysis import prepared
from rocwise.api.roc_curve import RocCurve
from rocwise.problems import Fix, Notice, OpenQuestions
from rocwise.settings import Settings
from rocwise.settings.study import UNDECLARED
from rocwise.stats.auc_interval import PublishedMethod
from rocwise.stats.curve import Direction

_OUTCOME, _SCORE = "y_true", "y_score"


def roc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: object = None,
    direction: Direction | None = None,
    weights: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
    confidence: float = 0.95,
    interval: PublishedMethod | None = None,
    **answers: Any,
) -> RocCurve:
    """The empirical ROC curve of scores against outcomes, given as lists, arrays or Series and matched by position.

    >>> curve = roc([0, 0, 0, 0, 0, 1, 1, 1, 1, 1], [1, 2, 3, 5, 7, 4, 6, 8, 9, 10])
    >>> curve.auc, curve.cutoff().threshold
    (0.88, 3.5)

    y_true: each participant's outcome. There must be at least five cases and five controls.
    y_score: each participant's value of the marker.
    positive: the outcome that makes a case. It may be left out only for 0/1, true/false and yes/no.
    direction: "low" if cases score lower. Left out, it is "high", unless the data clearly contradict that.
    weights: how many participants each row stands for.
    cluster: each row's subject, where subjects have several rows.
    confidence: the level of every interval.
    interval: "delong", "logit" or "score" in place of the default interval.
    answers: the keywords that an `InputError` offers, such as `missing={"y_score": [999]}`.

    A row with a missing value is left out, and counted in `excluded`.
    """
    design = {key: values for key, values in (("weight", weights), ("cluster", cluster)) if values is not None}
    keywords = {"state": _OUTCOME, "positive": positive, "markers": {_SCORE: direction or UNDECLARED}}
    keywords |= {"confidence": confidence, "interval": interval, **{key: key for key in design}}
    if isinstance(label := getattr(y_score, "name", None), str):
        keywords["labels"] = {_SCORE: label}
    try:
        analysis = prepared({_OUTCOME: y_true, _SCORE: y_score, **design}, Settings().told(keywords | answers), answers)
    except OpenQuestions as asked:
        raise OpenQuestions(list(map(_in_own_keywords, asked.notices))) from None
    return RocCurve(analysis, analysis.markers[0])


def _in_own_keywords(question: Notice) -> Notice:
    def respelled(fix: Fix) -> Fix:
        markers = fix.changes.get("markers")
        return fix._replace(changes={"direction": markers[_SCORE]}) if isinstance(markers, Mapping) else fix

    return Notice(question.code, *map(respelled, question.fixes), **question.values)
