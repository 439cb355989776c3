"""Each result's likelihood ratio, applied to one pre-test probability."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult, by_marker, prevalence_percent
from rocwise.analyses.strata.results import Stratum, strata_of
from rocwise.data.study import Marker
from rocwise.i18n import Percent
from rocwise.problems import Notice
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.cutoffs import Cutoff
from rocwise.stats.intervals import Estimate
from rocwise.stats.post_test import post_test_probability


class PostTest(NamedTuple):
    result: Literal["positive", "negative"] | Stratum
    pre_test: float
    lr: Estimate
    probability: Estimate

    def record(self) -> Record:
        result = self.result
        named = {"result": result} if isinstance(result, str) else {"low": result.low, "high": result.high}
        ratio = {"lr": self.lr.value, "lr_ci": self.lr.ci}
        probability = {"post_test": self.probability.value, "post_test_ci": self.probability.ci}
        return {**named, "pre_test": self.pre_test, **ratio, **probability}


class MarkerPostTest(NamedTuple):
    marker: Marker
    cutoff: Cutoff | None  # None where the results are the marker's bands
    results: tuple[PostTest, ...]
    pre_test: Percent


@dataclass(frozen=True)
class PostTests(StudyResult):
    markers: tuple[MarkerPostTest, ...]

    def record(self) -> Record:
        return by_marker("post_test", ((each.marker, [row.record() for row in each.results]) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        rows = [{"marker": each.marker.name, **row.record()} for each in self.markers for row in each.results]
        return {"post_test": rows}


def after_either_result(found: Accuracy, pre_test: float) -> tuple[PostTest, ...]:
    return (
        PostTest("positive", pre_test, found.lr_positive, post_test_probability(pre_test, found.lr_positive)),
        PostTest("negative", pre_test, found.lr_negative, post_test_probability(pre_test, found.lr_negative)),
    )


def compute(analysis: Analysis) -> PostTests:
    found = {marker: _of_marker(analysis, marker) for marker in analysis.markers}
    without = [marker.label for marker, each in found.items() if each is None]
    notices = [Notice("post_test.no_cutoff", markers=without)] * bool(without)
    return PostTests(analysis.scope, tuple(filter(None, found.values())), notices=tuple(notices))


def _of_marker(analysis: Analysis, marker: Marker) -> MarkerPostTest | None:
    """From the pre-test probability that was given, else from the prevalence."""
    settings, curve = analysis.settings, analysis.evaluation.marker(marker.name).curve
    stated = settings.pre_test or settings.prevalence
    pre_test = stated or curve.cases / (curve.cases + curve.controls)
    shown = prevalence_percent(pre_test, is_stated=stated is not None)
    if marker.name in settings.strata:
        bands = (each for each in strata_of(analysis, marker) if each.cases + each.controls)
        results = (PostTest(each, pre_test, each.lr, post_test_probability(pre_test, each.lr)) for each in bands)
        return MarkerPostTest(marker, None, tuple(results), shown)
    cutoff = analysis.cutoff(marker)
    return cutoff and MarkerPostTest(marker, cutoff, after_either_result(cutoff.accuracy, pre_test), shown)
