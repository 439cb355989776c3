"""Questions about prespecified cut-offs that the data cannot bear out."""

import math
from collections.abc import Iterator, Mapping

from rocwise.data.study.marker import Marker
from rocwise.problems import Fix, Notice


def post_hoc_questions(
    post_hoc: tuple[str, ...], thresholds: Mapping[str, float], *, is_split: bool
) -> Iterator[Notice]:
    """About cut-offs that a person chose from these data."""
    for name in post_hoc:
        if name not in thresholds:
            unmark = Fix("cutoff.fix.unmark", {"post_hoc": [each for each in post_hoc if each != name]})
            yield Notice("cutoff.post_hoc_alone", unmark, marker=name)
    if post_hoc and is_split:
        others = {name: value for name, value in thresholds.items() if name not in post_hoc}
        remove = Fix("cutoff.fix.remove", {"thresholds": others, "post_hoc": None})
        yield Notice(
            "cutoff.post_hoc_split", Fix("cutoff.fix.prespecified", {"post_hoc": None}), remove, markers=post_hoc
        )


def cutoff_questions(
    markers: tuple[Marker, ...], thresholds: Mapping[str, float], confirmed: Mapping[str, float]
) -> Iterator[Notice]:
    """A cut-off outside the data is most often in other units, such as 50 for a column in which 50% is 0.5."""
    for marker in markers:
        name, threshold = marker.name, thresholds.get(marker.name)
        if threshold is None or math.isinf(threshold) or confirmed.get(name) == threshold:
            continue
        low, high = sorted(marker.curve.scores[[0, -1]].tolist())
        lowest, highest = marker.source.measured
        answers = [
            Fix("cutoff.fix.remove", {"thresholds": {key: value for key, value in thresholds.items() if key != name}}),
            Fix("cutoff.fix.keep", {"confirmed_thresholds": {**confirmed, name: threshold}}, {"value": threshold}),
        ]
        if not lowest <= threshold <= highest:
            yield Notice("cutoff.past_limit", *answers, marker=name, limit=min(max(threshold, lowest), highest))
        elif not low <= threshold <= high:
            rescaled = [
                Fix("cutoff.fix.rescale", {"thresholds": {**thresholds, name: value}}, {"value": value})
                for value in (float(f"{threshold * factor:.12g}") for factor in (0.01, 100))
                if low <= value <= high
            ]
            yield Notice("cutoff.outside", *rescaled, *answers, marker=name, value=threshold, low=low, high=high)
