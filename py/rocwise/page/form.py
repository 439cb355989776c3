"""What the controls that need only the file share: the sidebar’s, and the Data tab’s."""

from collections.abc import Iterator
from functools import cached_property

from markupsafe import Markup

from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import Categories, categories
from rocwise.data.study.layout import stacked_marker
from rocwise.export.html_blocks import NOTHING
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Control, Controls
from rocwise.page.controls import Choices, control
from rocwise.page.session import Session
from rocwise.problems import InputError


class Form:
    def __init__(self, session: Session, table: Dataset, renderer: BlockRenderer) -> None:
        self.session, self.renderer, self.file = session, renderer, table
        self.table = session.shown_table()
        self.settings, self.words = session.settings, renderer.words
        self.is_stacked = self.settings.is_stacked
        self.markers = [stacked_marker(self.settings)] if self.is_stacked else list(self.settings.markers)

    @cached_property
    def columns(self) -> list[tuple[str, str]]:
        derived = self.table.derived
        if "choices" not in derived:
            derived["choices"] = [(column.name, titled(column)) for column in self.table.columns]
        return list(derived["choices"])

    def _fold(self, key: str, controls: Iterator[Control], *, is_open: bool = False) -> Markup:
        made = list(controls)
        content = self.renderer.interface([Controls(made)])
        return self.renderer.fold(self.words(f"screen.sidebar.{key}"), content, is_open=is_open) if made else NOTHING

    def control(self, setting: str, choices: Choices = ()) -> Control:
        return control(self.settings, self.words, setting, choices)

    def for_column(self, setting: str, column: str) -> Control:
        made = control(self.settings, self.words, setting, key=column)
        return made._replace(label=self.words("settings.for_marker", setting=made.label, marker=column))

    def categories(self, column: str | None) -> Categories | None:
        if column is None:
            return None
        try:
            return categories(self.table[column], self.settings.missing)
        except InputError:
            return None


def titled(column: Column) -> str:
    return column.name if column.label in (None, "", column.name) else f"{column.name} · {column.label}"
