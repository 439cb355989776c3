"""The columns that describe the design: frequency weights and subjects."""

import numpy as np

from rocwise.arrays import Bools, Counts, Indices
from rocwise.data.dataset import Column, Dataset
from rocwise.problems import Fix, InputError

MAX_PARTICIPANTS = 10**9  # keeps the count of pairs within 64 bits
UNWEIGHTED = Fix("study.fix.unweighted", {"unweighted": True, "weight": None})


def frequency_weights(table: Dataset, column: Column, missing: Bools) -> Counts:
    """A row whose weight is missing counts as one, so that its exclusion shows."""
    weights = np.where(missing, 1.0, column.numbers)
    unfit = ~(np.isfinite(weights) & (weights >= 0) & (weights == np.floor(weights)))
    if unfit.any():
        row = int(unfit.argmax())
        value, row_number = column.cells(row + 1)[row], table.row_numbers(np.array([row]))[0]
        raise InputError("study.not_frequencies", UNWEIGHTED, column=column.name, value=value, row=row_number)
    if weights.sum() > MAX_PARTICIPANTS:
        raise InputError("study.too_many_participants", column=column.name, most=MAX_PARTICIPANTS)
    return weights.astype(np.int64)


def subjects(column: Column, kept: Bools) -> Indices:
    """Each kept row's subject, numbered from 0."""
    numbers, numbered = np.unique(column.numbers[kept], return_inverse=True)
    # Read as numbers, 1.1 and 1.10 would be one subject, and so would two long identifiers.
    if len(unsafe := numbers[(np.abs(numbers) >= 2.0**53) | (np.floor(numbers) < numbers)]):
        raise InputError("study.unsafe_identifiers", column=column.name, value=unsafe[0])
    if column.text_codes is None:
        return numbered
    named = column.text_codes[kept]
    return np.unique(np.where(named >= 0, -1 - named, numbered), return_inverse=True)[1]
