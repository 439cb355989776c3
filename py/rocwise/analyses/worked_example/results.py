"""The ten rows, analysed."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.auc_derivation.results import Derivation, derivation
from rocwise.analyses.distributions.results import Distribution, Distributions, at_threshold
from rocwise.analyses.monotone_transform.results import Rescoring, rescoring
from rocwise.analyses.result import Record, Result
from rocwise.analyses.threshold_sweep.results import Sweep, Sweeps, sweep
from rocwise.data.readers.memory import from_columns
from rocwise.data.study import Study
from rocwise.data.study.study import build_study
from rocwise.i18n import Translator
from rocwise.memo import Memo
from rocwise.settings import Settings
from rocwise.settings.curves import WorkingOptions
from rocwise.stats.accuracy import CELLS

_IS_CASE = [1, 1, 1, 1, 0, 0, 1, 0, 0, 0]
_SCORES = [0.5, 0.75, 0.25, 1, 0.5, 0, 0.75, 0.5, 0.25, 0.5]
ROWS = tuple(zip(_IS_CASE, _SCORES, strict=True))
_CHOICES = {"state": "state", "positive": 1, "markers": {"score": "high"}}


@dataclass(frozen=True)
class WorkedExample(Result):
    rows: tuple[tuple[int, float], ...]  # each one's outcome and score
    distribution: Distribution
    sweep: Sweep
    derivation: Derivation
    rescoring: Rescoring

    def record(self) -> Record:
        at = self.distribution.accuracy
        return {
            "auc": self.distribution.auc,
            "threshold": at.threshold,
            **{cell: getattr(at, cell) for cell in CELLS},
            "accuracy": at.correct,
            "sweep": self.sweep.rows(),
            "roads": self.derivation.record(),
            "transform": self.rescoring.record(),
        }

    def tables(self) -> dict[str, list[Record]]:
        return {
            **Distributions((self.distribution,)).tables(),
            **Sweeps((self.sweep,)).tables(),
            **self.derivation.tables(),
            **self.rescoring.tables(),
            "data": [{"state": state, "score": score} for state, score in self.rows],
        }


def compute(options: WorkingOptions) -> WorkedExample:
    study, memo = _prepared()
    memo.renew()
    labels = {"score": Translator(options.language).plain("working.example.marker")}
    analysis = Analysis(study, Settings().changed({**_CHOICES, "labels": labels}), memo)
    (marker,) = analysis.markers
    return WorkedExample(
        ROWS,
        at_threshold(analysis, marker, options.threshold),
        sweep(analysis, marker, np.arange(len(marker.curve.scores) + 1)),
        derivation(analysis, marker),
        memo(rescoring, marker, options.transform),
    )


@cache
def _prepared() -> tuple[Study, Memo]:
    """Kept from one step of a drag to the next."""
    return build_study(from_columns({"state": _IS_CASE, "score": _SCORES}), Settings().changed(_CHOICES)), Memo()
