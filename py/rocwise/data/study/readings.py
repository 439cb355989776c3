"""A reader study as a full grid: every reader's rating of every subject with every modality."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.data.study.design import UNWEIGHTED, subjects
from rocwise.data.study.marker import Marker
from rocwise.data.study.reader_layout import MAX_MODALITIES, Labelled, Session, labelled, named, sessions
from rocwise.data.study.rows import filtered_out
from rocwise.data.study.study import MIN_GROUP, Exclusion, Study, shortfall
from rocwise.document.text import Text, join
from rocwise.i18n import Slot, Translator
from rocwise.problems import Fix, InputError
from rocwise.settings import Settings
from rocwise.stats.curve import Ranking, Sample, rank

_MOST_NAMED = 8
_GAPS = ("marker_missing", "marker_indeterminate", "design_missing")  # refused here, and never excluded row by row


@dataclass(frozen=True, eq=False)
class Readings:
    readers: tuple[str, ...]
    modalities: tuple[str, ...]  # one unnamed modality is ""
    sample: Sample  # one row per subject
    rankings: tuple[tuple[Ranking, ...], ...]  # by modality, and then by reader
    algorithm: str | None
    algorithm_rankings: tuple[Ranking, ...]  # one per modality; the same one if the algorithm read only once
    exclusions: tuple[Exclusion, ...]  # of rows
    incomplete: int  # subjects left out, at the user's word, for lack of a reading


class _Ratings(NamedTuple):
    """One session's ratings, without those that are missing."""

    marker: Marker
    subjects: Indices
    values: Floats


_Key = tuple[str, str]  # reader and modality


@dataclass(frozen=True)
class _Cells(Slot):
    """Sessions, each with some of its subjects, as a message names them."""

    cells: list[tuple[_Key, list[str]]]
    is_by_row: bool

    def text(self, words: Translator) -> Text:
        parts = []
        for (reader, modality), who in self.cells[:_MOST_NAMED]:
            session = words("readers.cell.session", reader=reader, modality=modality) if modality else reader
            key = "readers.cell.rows" if self.is_by_row else "readers.cell.subjects"
            parts.append(words(key, session=session, who=who, count=len(who)))
        return join([*parts, *[words("readers.cell.more")] * (len(self.cells) > _MOST_NAMED)], "; ")


def readings(study: Study, markers: tuple[Marker, ...], settings: Settings) -> Readings:
    if study.weight is not None:
        raise InputError("readers.weighted", UNWEIGHTED, column=study.weight)
    rows = _rows(study, settings)
    alone = next((marker for marker in markers if marker.name == settings.algorithm), None)
    found = sessions(study, settings, [marker for marker in markers if marker is not alone], rows)
    who = _subjects(study, settings, rows)
    algorithm = alone.label if alone else _algorithm(study, settings, found, markers)
    _check_identified(study, settings, found, None if alone else algorithm, rows)
    grid = _grid(found, who, rows, settings)
    humans = [key for key in grid if alone or key[0] != algorithm]
    readers, modalities = (tuple(dict.fromkeys(key[side] for key in humans)) for side in (0, 1))
    _check_sizes(readers, modalities)
    if alone is not None:
        algorithm = alone.label if alone.label not in readers else f"{alone.label}*"
        grid[algorithm, ""] = _once_per_subject(alone, who, rows)
    of_algorithm = _sessions_of(algorithm, grid, modalities)
    wanted = [(reader, modality) for modality in modalities for reader in readers] + list(dict.fromkeys(of_algorithm))
    is_case = _states(study, who, rows)
    is_complete = _complete(wanted, grid, who, is_case, settings)
    sample = Sample(is_case[is_complete])
    rankings = {key: _ranked(grid[key], is_complete, sample) for key in wanted}
    return Readings(
        readers,
        modalities,
        sample,
        tuple(tuple(rankings[reader, modality] for reader in readers) for modality in modalities),
        algorithm,
        tuple(rankings[key] for key in of_algorithm),
        tuple(each for each in study.exclusions if each.reason not in _GAPS),
        int(np.count_nonzero(~is_complete)),
    )


def _rows(study: Study, settings: Settings) -> Indices:
    """The table's rows that have an outcome and pass the filter, whether or not they hold a rating."""
    has_state = (study.state.is_case | study.state.is_control) & ~study.table.is_spacing
    return np.flatnonzero(has_state & ~filtered_out(study.table[settings.filter]) if settings.filter else has_state)


def _row_numbers(study: Study, rows: Indices) -> list[int]:
    numbers: list[int] = study.table.row_numbers(rows).tolist()
    return numbers


def _subjects(study: Study, settings: Settings, rows: Indices) -> Labelled:
    if settings.cluster is None:
        return Labelled(list(map(str, _row_numbers(study, rows))), np.arange(len(rows)))
    found = labelled(study.table[settings.cluster], rows, settings)
    _refuse_blank(study, settings.cluster, rows[found.codes < 0])
    is_used = np.zeros(study.table.rows, dtype=bool)
    is_used[rows] = True
    subjects(study.table[settings.cluster], is_used)  # refuses identifiers that numbers cannot hold
    return found


def _refuse_blank(study: Study, column: str, rows: Indices) -> None:
    if len(rows):
        raise InputError("readers.blank", column=column, rows=_row_numbers(study, rows), count=len(rows))


def _algorithm(study: Study, settings: Settings, found: list[Session], markers: tuple[Marker, ...]) -> str | None:
    """The reader that the user named as the algorithm."""
    if settings.algorithm is None:
        return None
    readers = list(dict.fromkeys(session.reader for session in found))
    if name := named(settings.algorithm, readers, study.table[settings.reader] if settings.reader else None):
        return name
    forget = Fix("readers.answer.no_algorithm", {"algorithm": None})
    slots = {"name": settings.algorithm, "readers": readers, "columns": [marker.name for marker in markers]}
    raise InputError("readers.no_such_algorithm", forget, **slots)


def _check_identified(
    study: Study, settings: Settings, found: list[Session], algorithm: str | None, rows: Indices
) -> None:
    """Refuses readings by nobody or, among named modalities, with none. An algorithm needs no modality."""
    has_modalities = any(session.modality for session in found if session.reader != algorithm)
    for session in found:
        if settings.reader and not session.reader:
            _refuse_blank(study, settings.reader, rows[session.rows])
        if has_modalities and not session.modality and session.reader != algorithm:
            if settings.modality:
                _refuse_blank(study, settings.modality, rows[session.rows])
            raise InputError("readers.no_modality", column=session.marker.name)


def _ratings(marker: Marker, subjects: Indices, rows: Indices) -> _Ratings:
    is_rated = ~(marker.source.missing[rows] | marker.source.indeterminate[rows])
    return _Ratings(marker, subjects[is_rated], marker.source.values[rows[is_rated]])


def _grid(found: list[Session], who: Labelled, rows: Indices, settings: Settings) -> dict[_Key, _Ratings]:
    grid: dict[_Key, _Ratings] = {}
    for reader, modality, marker, places in found:
        if earlier := grid.get((reader, modality)):
            raise InputError("readers.same_session", columns=[earlier.marker.name, marker.name])
        grid[reader, modality] = ratings = _ratings(marker, who.codes[places], rows[places])
        held, counts = np.unique(ratings.subjects, return_counts=True)
        if len(twice := held[counts > 1]):
            cells = _Cells([((reader, modality), [who.names[each] for each in twice.tolist()])], False)
            raise InputError("readers.repeated" if settings.modality else "readers.repeated_one_modality", cells=cells)
    return grid


def _check_sizes(readers: tuple[str, ...], modalities: tuple[str, ...]) -> None:
    if len(readers) < 2:
        raise InputError("readers.too_few")
    if len(modalities) > MAX_MODALITIES:
        raise InputError("readers.too_many_modalities", most=MAX_MODALITIES)


def _once_per_subject(marker: Marker, who: Labelled, rows: Indices) -> _Ratings:
    """An algorithm's own column, whose score may stand on any or all of a subject's rows."""
    _, subjects, values = _ratings(marker, who.codes, rows)
    held, first, which = np.unique(subjects, return_index=True, return_inverse=True)
    if len(varying := np.unique(subjects[values != values[first][which]])):
        raise InputError("readers.varying_algorithm", column=marker.name, who=[who.names[each] for each in varying])
    return _Ratings(marker, held, values[first])


def _sessions_of(algorithm: str | None, grid: Mapping[_Key, _Ratings], modalities: tuple[str, ...]) -> list[_Key]:
    """The algorithm's session to set against each modality: its only one, or its own with that modality."""
    own = [key for key in grid if key[0] == algorithm]
    if algorithm is None or len(own) == 1:
        return own * len(modalities)
    if strays := [modality for _, modality in own if modality not in modalities]:
        raise InputError("readers.algorithm_modalities", name=algorithm, modalities=strays)
    return [(algorithm, modality) for modality in modalities]


def _states(study: Study, who: Labelled, rows: Indices) -> Bools:
    cases = np.bincount(who.codes, study.state.is_case[rows])
    if len(mixed := np.flatnonzero((cases > 0) & (cases < np.bincount(who.codes)))):
        column = study.state.categories.column.name
        raise InputError("readers.two_states", column=column, who=[who.names[each] for each in mixed], count=len(mixed))
    return cases > 0


def _complete(
    wanted: list[_Key], grid: Mapping[_Key, _Ratings], who: Labelled, is_case: Bools, settings: Settings
) -> Bools:
    """The subjects who have every reading. Any other is refused, unless the user chose to leave them out."""
    nobody = np.zeros(0, dtype=np.intp)
    rated = [grid[key].subjects if key in grid else nobody for key in wanted]
    counts = np.bincount(np.concatenate(rated), minlength=len(is_case))
    is_complete: Bools = counts == len(wanted)
    are_enough = not shortfall(Sample(is_case[is_complete]))
    if is_complete.all() or (settings.drop_incomplete and are_enough):
        return is_complete

    def gaps() -> Iterator[tuple[_Key, list[str]]]:
        for key, held in zip(wanted, rated, strict=True):
            if len(held) < len(is_case):
                yield key, [who.names[each] for each in np.setdiff1d(np.arange(len(is_case)), held).tolist()]

    cells = _Cells(list(islice(gaps(), _MOST_NAMED + 1)), settings.cluster is None)
    slots = {"cells": cells, "count": len(wanted) * len(is_case) - int(counts.sum())}
    if not are_enough:
        raise InputError("readers.not_crossed", least=MIN_GROUP, **slots)
    drop = Fix("readers.answer.drop", {"drop_incomplete": True}, {"count": int(np.count_nonzero(~is_complete))})
    raise InputError("readers.incomplete", drop, **slots)


def _ranked(ratings: _Ratings, is_complete: Bools, sample: Sample) -> Ranking:
    values = np.zeros(len(is_complete))
    values[ratings.subjects] = ratings.values
    return rank(values[is_complete], sample, ratings.marker.direction)
