"""Which state each row is in when there are more than two, and the areas between those states."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.arrays import Indices
from rocwise.data.study import Marker, Study
from rocwise.data.study.categories import Categories
from rocwise.data.study.study import MIN_GROUP
from rocwise.memo import Steps
from rocwise.problems import Fix, Incomplete, InputError
from rocwise.stats.auc_interval import PublishedMethod
from rocwise.stats.curve import Curve, Ranking, Sample
from rocwise.stats.multiclass import StateAreas, ordered_states, scored_states

MIN_STATES, MAX_STATES = 3, 12


@dataclass(frozen=True, eq=False)
class StateGroups:
    labels: tuple[str, ...]
    study: Study  # the rows in these states
    codes: Indices  # each of those rows' place in `labels`
    left_out: int  # analysed participants in none of them


class StateResult(NamedTuple):
    groups: StateGroups
    marker: Marker | None  # None where each state has a score of its own
    rankings: tuple[Ranking, ...]  # each state's score
    areas: StateAreas
    is_reversed: bool = False  # whether the groups run from the user's highest state to their lowest


def analysed_states(study: Study) -> Categories:
    return study.state.categories.subset(study.kept)


def ordered_values(analysis: Analysis) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(analysis.study.state.categories.find, analysis.settings.states)))


def state_results(analysis: Analysis) -> list[StateResult]:
    study, confidence, results = analysis.study, analysis.settings.confidence, []
    values, interval = ordered_values(analysis), analysis.settings.interval
    if values:
        # A marker's direction points at the positive values, which may be the low end of the order.
        is_reversed = values[0] in study.state.positive and values[-1] not in study.state.positive
        groups = analysis.memo(_groups, study, values[::-1] if is_reversed else values)
        for marker in groups.study.markers:
            if marker.name not in analysis.settings.state_scores:
                areas = analysis.memo.job(_ordered, marker.ranking, groups, confidence, interval)
                results.append(
                    StateResult(
                        groups, analysis.markers[marker.index], (marker.ranking,) * len(values), areas, is_reversed
                    )
                )
    scores = _scores(analysis)
    if scores:
        # With no marker left for the order, it orders the scores.
        if min(len(values), len(scores)) >= MIN_STATES and not results:
            if set(values) != set(scores):
                raise InputError("states.order_unused", Fix("states.choose.again", {"states": None}))
            scores = {value: scores[value] for value in values}
        groups = analysis.memo(_groups, study, tuple(scores))
        rankings = tuple(analysis.memo(_rising, groups.study.marker(name).ranking) for name in scores.values())
        areas = analysis.memo.job(_scored, rankings, groups, confidence, interval)
        results.append(StateResult(groups, None, rankings, areas))
    return results


def _rising(ranking: Ranking) -> Ranking:
    """A state's own score rises with that state, whichever way it points between cases and controls."""
    curve = ranking.curve
    if curve.direction == "high":
        return ranking
    turned = Curve(curve.scores[::-1], curve.cases_at[::-1], curve.controls_at[::-1])
    return Ranking(turned, len(curve.scores) - 1 - ranking.levels, ranking.sample)


def _ordered(
    ranking: Ranking, groups: StateGroups, confidence: float, interval: PublishedMethod | None
) -> Steps[StateAreas]:
    return ordered_states(ranking, groups.codes, confidence, interval)


def _scored(
    rankings: tuple[Ranking, ...], groups: StateGroups, confidence: float, interval: PublishedMethod | None
) -> Steps[StateAreas]:
    return scored_states(rankings, groups.codes, confidence, interval)


def _scores(analysis: Analysis) -> dict[str, str]:
    """Each state that has a score of its own, and that marker's name."""
    scores: dict[str, str] = {}
    for name, typed in analysis.settings.state_scores.items():
        value = analysis.study.state.categories.find(typed)
        if scores.setdefault(value, analysis.study.marker(name).name) != name:
            label = analysis.study.state.categories.label(value)
            raise InputError("states.two_scores", value=label, markers=[scores[value], name])
    return scores


def _groups(study: Study, values: tuple[str, ...]) -> StateGroups:
    if not MIN_STATES <= len(values) <= MAX_STATES:
        problem = Incomplete if len(values) < MIN_STATES else InputError
        raise problem("states.how_many", count=len(values), least=MIN_STATES, most=MAX_STATES)
    found, sample = analysed_states(study), study.sample
    places = [values.index(value) if value in values else -1 for value in found.values]
    codes = np.array([*places, -1], dtype=np.int8)[found.codes]
    for place, value in enumerate(values):
        size = Sample(codes == place, sample.weights, sample.clusters).subjects[0]
        if size < MIN_GROUP:
            raise InputError("states.too_few", value=found.label(value), size=size, least=MIN_GROUP)
    listed = codes >= 0
    own = study if listed.all() else study.subset(listed)
    return StateGroups(tuple(map(found.label, values)), own, codes[listed], sample.count(~listed))
