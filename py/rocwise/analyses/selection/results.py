"""The number of markers from which the study's were selected."""

from dataclasses import dataclass

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, Result
from rocwise.problems import Notice


@dataclass(frozen=True)
class Selection(Result):
    screened: int

    def record(self) -> Record:
        return {"selected_from": self.screened}


def compute(analysis: Analysis) -> Selection:
    screened = analysis.settings.selected_from
    assert screened is not None
    return Selection(screened, notices=(Notice("screening.selection.caution", screened=screened),))
