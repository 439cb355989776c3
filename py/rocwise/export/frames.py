"""Results as pandas DataFrames of unrounded numbers. Columns are named as in the JSON, whatever the language."""

from collections.abc import Iterable, Iterator

import pandas as pd

from rocwise.analyses.cutoffs.threshold_table import ThresholdTable
from rocwise.analyses.result import Record, Result
from rocwise.stats.accuracy import CELLS
from rocwise.stats.intervals import Estimate, Interval


def frames(results: Iterable[Result]) -> dict[str, pd.DataFrame]:
    return {name: frame(rows) for result in results for name, rows in result.tables().items() if rows}


def frame(rows: Iterable[Record]) -> pd.DataFrame:
    return pd.DataFrame([dict(_flat(row)) for row in rows])


def threshold_frame(table: ThresholdTable) -> pd.DataFrame:
    return pd.DataFrame(table.columns(0, len(table))).astype(dict.fromkeys(CELLS, "int64"))


def _flat(row: Record, prefix: str = "") -> Iterator[tuple[str, object]]:
    """An interval `ci` becomes `ci_low` and `ci_high`, and an estimate `auc` becomes `auc` and its `auc_ci`."""
    for key, value in row.items():
        if isinstance(value, Estimate):
            yield from _flat({key: value.value, f"{key}_ci": value.ci}, prefix)
        elif isinstance(value, Interval):
            yield from _flat(value._asdict(), f"{prefix}{key}_")
        elif isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value
