"""The measures of one typed table."""

from dataclasses import dataclass

from rocwise.analyses.cutoffs.operating_point import OperatingPoint, operating_point
from rocwise.analyses.post_test.results import PostTest, after_either_result
from rocwise.analyses.result import Record, Result
from rocwise.i18n import Phrase
from rocwise.problems import Incomplete, InputError, Notice
from rocwise.settings.two_by_two import TwoByTwoOptions
from rocwise.stats.accuracy import ALL_MEASURES, CELLS, Accuracy, accuracy_of_table, at_prevalence
from rocwise.stats.cutoffs import Cutoff


@dataclass(frozen=True)
class TwoByTwo(Result):
    options: TwoByTwoOptions
    table: Accuracy
    post_test: tuple[PostTest, ...]  # after a positive result and after a negative one

    @property
    def measures(self) -> OperatingPoint:
        """Each measure with its interval, as for a marker's cut-off."""
        return operating_point(Cutoff(self.table, None, is_binary=True))

    def record(self) -> Record:
        return {
            **vars(self.measures),
            "tied_thresholds": [],
            "post_test": [each.record() for each in self.post_test],
        }

    def tables(self) -> dict[str, list[Record]]:
        estimates = {measure: getattr(self.table, measure) for measure in ALL_MEASURES}
        return {
            "counts": [{cell: getattr(self.table, cell) for cell in CELLS}],
            "measures": [{"measure": key, "estimate": value, "ci": ci} for key, (value, ci) in estimates.items()],
            "post_test": [each.record() for each in self.post_test],
        }


def compute(options: TwoByTwoOptions) -> TwoByTwo:
    tp, fp, fn, tn = options.tp, options.fp, options.fn, options.tn
    if tp is None or fp is None or fn is None or tn is None:
        lacking = [cell.upper() for cell in CELLS if getattr(options, cell) is None]
        raise Incomplete("two-by-two.incomplete", cells=lacking)
    for group, total in (("cases", tp + fn), ("controls", fp + tn)):
        if total == 0:
            raise InputError("two-by-two.empty_group", counts=Phrase(f"two-by-two.counts_of.{group}"))
    found = at_prevalence(accuracy_of_table((tp, fp, fn, tn), options.confidence), options.prevalence)
    notices = [Notice("two-by-two.below_chance")] * (tp * tn < fp * fn)
    notices += [Notice("two-by-two.own_prevalence")] * (options.prevalence is None)
    return TwoByTwo(options, found, after_either_result(found, found.prevalence), notices=tuple(notices))
