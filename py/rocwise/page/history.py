"""Choices that the user has moved away from, so that a slip or a look elsewhere loses nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rocwise.data.dataset import Dataset
from rocwise.data.readers import read_bytes
from rocwise.data.study.cohort import renamed
from rocwise.page.edits import SetAside
from rocwise.settings import Settings
from rocwise.settings.reading import reading_choices


class File(NamedTuple):
    name: str
    data: bytes
    number: int = 0  # the page's own count of files, by which it finds this one again after a restart

    def read(self, settings: Settings) -> Dataset:
        """Under a frozen model, its columns take the names that they had in the development study."""
        table = self.read_unmatched(settings)
        return table if settings.frozen is None else renamed(table, settings)

    def read_unmatched(self, settings: Settings) -> Dataset:
        return read_bytes(self.data, self.name, **reading_choices(settings))


def matched_columns(settings: Settings) -> Mapping[str, str] | None:
    return None if settings.frozen is None else settings.validation_columns


def column_names(table: Dataset) -> tuple[str, ...]:
    return tuple(column.name for column in table.columns)


@dataclass
class History:
    earlier: tuple[File, Settings] | None = None  # the last analysis that other data took the place of
    aside: SetAside = field(default_factory=SetAside)
    _by_table: dict[tuple[object, ...], Settings] = field(default_factory=dict)
    _by_file: dict[str, Settings] = field(default_factory=dict)

    def keep(self, file: File, table: Dataset, settings: Settings) -> None:
        self._by_table.pop(_key(file, table), None)  # so that the newest is last
        self._by_table[_key(file, table)] = self._by_file[file.name] = settings

    def choices(self, file: File, table: Dataset) -> Settings | None:
        """For this sheet. A corrected copy of a file counts as the file, if it still has the outcome and a marker."""
        names = set(column_names(table))
        on_sheet = (known for key, known in reversed(self._by_table.items()) if key[:2] == _key(file, table)[:2])
        having = ((known, {*names, *known.computed}) for known in on_sheet)
        fitting = (known for known, held in having if known.state in held and held & known.markers.keys())
        exact = self._by_table.get(_key(file, table))
        return exact if exact is not None and exact.columns_in_use else next(fitting, exact)

    def header_row(self, file: File, settings: Settings) -> int | None:
        """The one that the user last set on the sheet that these settings name."""
        on_sheet = (known for key, known in reversed(self._by_table.items()) if key[:2] == (file.name, settings.sheet))
        return next((known.header_row for known in on_sheet if known.markers), None)

    def place(self, file: File) -> dict[str, object]:
        """Where in a file of this name the user said the table is."""
        settings = self._by_file.get(file.name, Settings())
        return {name: value for name in ("sheet", "header_row") if (value := getattr(settings, name)) is not None}


def _key(file: File, table: Dataset) -> tuple[object, ...]:
    return file.name, table.source.sheet, *column_names(table)
