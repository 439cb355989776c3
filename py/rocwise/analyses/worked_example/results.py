"""A few rows, analysed step by step."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.auc_derivation.results import Derivation, derivation
from rocwise.analyses.distributions.results import Distribution, Distributions, at_threshold
from rocwise.analyses.monotone_transform.results import Rescoring, rescoring
from rocwise.analyses.result import Record, Result
from rocwise.analyses.threshold_sweep.results import Sweep, Sweeps, sweep
from rocwise.analyses.worked_example.typed_rows import read_rows
from rocwise.data.readers.memory import from_columns
from rocwise.data.study import Study
from rocwise.data.study.study import build_study
from rocwise.i18n import Translator
from rocwise.memo import Memo
from rocwise.settings import Settings
from rocwise.settings.curves import WorkingOptions
from rocwise.stats.accuracy import CELLS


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
    rows = read_rows(options.rows)
    study, settings, memo = _prepared(rows, options.direction)
    memo.renew()
    labels = {"score": Translator(options.language).plain("working.example.marker")}
    analysis = Analysis(study, settings.changed({"labels": labels}), memo)
    (marker,) = analysis.markers
    return WorkedExample(
        rows,
        at_threshold(analysis, marker, analysis.threshold(marker) if options.threshold is None else options.threshold),
        sweep(analysis, marker, np.arange(len(marker.curve.scores) + 1)),
        derivation(analysis, marker),
        memo(rescoring, marker, options.transform),
    )


@lru_cache(1)
def _prepared(rows: tuple[tuple[int, float], ...], direction: str) -> tuple[Study, Settings, Memo]:
    """Kept from one step of a drag to the next. A typed value is never a code for missing."""
    outcomes, values = map(list, zip(*rows, strict=True))
    choices = {"state": "state", "positive": 1, "markers": {"score": direction}, "real_values": {"score": values}}
    settings = Settings().changed(choices)
    return build_study(from_columns({"state": outcomes, "score": values}), settings, least=1), settings, Memo()
