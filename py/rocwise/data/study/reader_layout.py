"""Who made each reading, and with which modality: said by a column's cells, or by the column that holds the rating."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Indices
from rocwise.data.dataset import Column
from rocwise.data.study.categories import missing_rows, own_value
from rocwise.data.study.marker import Marker
from rocwise.data.study.study import Study
from rocwise.problems import Fix, InputError
from rocwise.settings import Settings
from rocwise.spelling import cell_text

MAX_READERS, MAX_MODALITIES = 300, 8
_BREAK = re.compile(r"[\s_.\-:/]+")


class Labelled(NamedTuple):
    """A column on some rows: its values as the report names them, and each row's place among them, or -1."""

    names: list[str]
    codes: Indices


class Session(NamedTuple):
    """The rows that hold one reader's ratings with one modality. A study of one unnamed modality calls it ""."""

    reader: str
    modality: str
    marker: Marker
    rows: Indices


def labelled(column: Column, rows: Indices, settings: Settings) -> Labelled:
    """Numbers first, rising, and then texts in their natural order, which puts R2 before R10."""
    is_present = ~missing_rows(column, settings.missing)[rows]
    is_number = is_present & ~np.isnan(column.numbers[rows])
    codes = np.full(len(rows), -1, dtype=np.intp)
    numbers, codes[is_number] = np.unique(column.numbers[rows[is_number]], return_inverse=True)
    values = list(map(cell_text, numbers.tolist()))
    if column.text_codes is not None:
        is_text = is_present & ~is_number
        held = sorted(np.unique(column.text_codes[rows[is_text]]).tolist(), key=lambda at: _natural(column.texts[at]))
        places = np.zeros(len(column.texts), dtype=np.intp)
        places[held] = len(values) + np.arange(len(held))
        codes[is_text] = places[column.text_codes[rows[is_text]]]
        values += [column.texts[at] for at in held]
    names = [column.value_labels.get(value, value) for value in values]
    return Labelled(names if len(set(names)) == len(names) else values, codes)


def named(typed: str, names: Sequence[str], column: Column | None) -> str | None:
    """Which of these readers or modalities is meant, by its name in any letter case or by its code in the column."""
    value = typed if column is None else own_value(column, typed)
    label = value if column is None else column.value_labels.get(value, value)
    alike = (name for name in names if name.casefold() == typed.casefold())
    return next((each for each in (typed, label, value) if each in names), next(alike, None))


def sessions(study: Study, settings: Settings, markers: Sequence[Marker], rows: Indices) -> list[Session]:
    """Each session's `rows` are places in the given `rows`. An empty reader or modality is named ""."""
    check_layout(settings, [marker.name for marker in markers])
    readers, modalities = (
        _factor(study, settings, name, rows, most)
        for name, most in ((settings.reader, MAX_READERS), (settings.modality, MAX_MODALITIES + 1))
    )
    pairs = (modalities.codes + 1) * (MAX_READERS + 1) + readers.codes + 1
    order = np.argsort(pairs, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(pairs[order])) + 1)
    found = []
    for marker in markers:
        # With a row per reader, several rating columns can only be the modalities.
        own_modality = marker.label if settings.reader and len(markers) > 1 else ""
        for group in groups:
            reader, modality = ([*each.names, ""][each.codes[group[0]]] for each in (readers, modalities))
            reader = reader if settings.reader else settings.reader_of[marker.name]
            modality = modality if settings.modality else settings.modality_of.get(marker.name, own_modality)
            found.append(Session(reader, modality, marker, group))
    return found


def _factor(study: Study, settings: Settings, name: str | None, rows: Indices, most: int) -> Labelled:
    if name is None:
        return Labelled([], np.full(len(rows), -1, dtype=np.intp))
    found = labelled(study.table[name], rows, settings)
    if len(found.names) > most:
        raise InputError("readers.too_many", column=name, readers=MAX_READERS, modalities=MAX_MODALITIES)
    return found


def check_layout(settings: Settings, markers: list[str]) -> None:
    if not markers:
        raise InputError("study.choose_markers")
    if (settings.reader or settings.modality) and settings.cluster is None:
        raise InputError("study.choose_subject")
    if settings.reader and settings.modality and len(markers) > 1:
        kept = (Fix("readers.answer.algorithm", {"algorithm": name}, {"column": name}) for name in markers)
        raise InputError("readers.one_rating", *(kept if len(markers) == 2 else ()), columns=markers)
    if not settings.reader and not all(name in settings.reader_of for name in markers):
        raise InputError("study.choose_layout", *layouts(markers, settings.modality, settings.algorithm))


def layouts(markers: list[str], modality: str | None = None, algorithm: str | None = None) -> Iterator[Fix]:
    """The ways in which these columns could be readers and modalities. Only the user knows which is which."""
    for extra in (None, *markers) if algorithm is None else (None,):
        own = [name for name in markers if name != extra]
        if not modality and (halves := _crossed_halves(own)):
            for readers, modalities in (halves, halves[::-1]):
                changes: dict[str, object] = {
                    "reader_of": dict(zip(own, readers, strict=True)),
                    "modality_of": dict(zip(own, modalities, strict=True)),
                }
                slots = {"readers": list(dict.fromkeys(readers)), "modalities": list(dict.fromkeys(modalities))}
                if extra is None:
                    yield Fix("readers.answer.crossed", changes, slots)
                else:
                    yield Fix("readers.answer.crossed_and", changes | {"algorithm": extra}, slots | {"column": extra})
            break
    if len(markers) > 1:
        yield Fix("readers.answer.each_a_reader", {"reader_of": {name: name for name in markers}, "modality_of": None})


def _crossed_halves(names: list[str]) -> tuple[list[str], list[str]] | None:
    """Names such as R1_CT and R2_MRI, cut in two at the break where each first half meets each second half."""
    breaks = [list(_BREAK.finditer(name)) for name in names]
    fewest = min(map(len, breaks), default=0)
    for place in (*range(fewest), *range(-1, -fewest - 1, -1)):
        firsts = [name[: found[place].start()] for name, found in zip(names, breaks, strict=True)]
        seconds = [name[found[place].end() :] for name, found in zip(names, breaks, strict=True)]
        sizes = len(set(firsts)), len(set(seconds))
        if min(sizes) > 1 and sizes[0] * sizes[1] == len(names) and all(firsts + seconds):
            return firsts, seconds
    return None


def _natural(text: str) -> list[str | int]:
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,9})", text.casefold()))]
