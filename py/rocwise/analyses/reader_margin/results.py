"""Each modality's test against the established one, or the algorithm's against the readers."""

from dataclasses import dataclass

from rocwise.analyses import reader_comparison
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.reader_comparison.results import Contrast
from rocwise.analyses.result import Record, Result
from rocwise.data.study.reader_layout import named
from rocwise.problems import Fix, InputError
from rocwise.stats.hypotheses import Claim
from rocwise.stats.readers import ReaderMarginTest, margin_test


@dataclass(frozen=True)
class ReaderMarginTests(Result):
    margin: float
    claim: Claim
    confidence: float  # of all the intervals together
    tests: tuple[tuple[Contrast, ReaderMarginTest], ...]

    def adjusted(self, test: ReaderMarginTest) -> float:
        """Its p value, by Bonferroni's method."""
        return min(test.p * len(self.tests), 1.0)

    def record(self) -> Record:
        return {"reader_study": self.tables()}

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {
                "name": contrast.first,
                "comparator": contrast.second,
                "is_algorithm": contrast.is_algorithm,
                "test": self.claim,
                "margin": self.margin,
                "difference": contrast.mean.value,
                "df": contrast.mean.df,
                **test._asdict(),
                "p_bonferroni": self.adjusted(test),
            }
            for contrast, test in self.tests
        ]
        return {"margin_tests": rows}


def compute(analysis: Analysis) -> ReaderMarginTests:
    settings, contrasts = analysis.settings, _contrasts(analysis)
    margin, claim = settings.margin, settings.margin_test
    assert margin is not None
    each_level = 1 - (1 - settings.confidence) / len(contrasts)  # Bonferroni's
    tests = tuple((each, margin_test(each.mean, margin, claim, each_level)) for each in contrasts)
    return ReaderMarginTests(margin, claim, settings.confidence, tests)


def _contrasts(analysis: Analysis) -> list[Contrast]:
    """Everything that must match the readers with the established modality, less those readers."""
    found, established = reader_comparison.SECTION.result(analysis), _comparator(analysis)
    contrasts = [each for each in found.differences if each.second == established]
    contrasts += [_reversed(each) for each in found.differences if each.first == established]
    contrasts += [each for each in found.algorithm if each.second == established]
    if not contrasts:
        raise InputError("readers.margin.nothing")
    return contrasts


def _comparator(analysis: Analysis) -> str:
    settings, modalities = analysis.settings, analysis.readings.modalities
    if settings.comparator is None and len(modalities) == 1:
        return modalities[0]
    column = analysis.study.table[settings.modality] if settings.modality else None
    typed = settings.labels.get(settings.comparator or "", settings.comparator)
    if typed and (name := named(typed, modalities, column)):
        return name
    answers = (Fix("readers.margin.against", {"comparator": each or None}, {"modality": each}) for each in modalities)
    raise InputError("readers.margin.which", *answers)


def _reversed(contrast: Contrast) -> Contrast:
    return contrast._replace(
        first=contrast.second,
        second=contrast.first,
        mean=contrast.mean._replace(value=-contrast.mean.value),
        ci=contrast.ci._replace(low=-contrast.ci.high, high=-contrast.ci.low),
        by_reader=tuple(-gap for gap in contrast.by_reader),
    )
