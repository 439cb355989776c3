"""The made-up example of each kind of study."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rocwise.data.dataset import Cell
from rocwise.data.example import example_choices, example_columns
from rocwise.data.example_readers import reader_choices, reader_columns
from rocwise.data.example_screening import screening_choices, screening_columns
from rocwise.data.example_survival import survival_choices, survival_columns
from rocwise.i18n import Translator
from rocwise.settings.designs import Design


class Example(NamedTuple):
    file_key: str  # in the catalogues
    columns_key: str  # that entry gives each column's `name`, `label` and `values`
    columns: Callable[[Translator], dict[str, list[Cell]]]
    choices: Callable[[Translator], dict[str, Any]]  # the settings that it opens with

    def codebook(self, words: Translator) -> list[list[str]]:
        entries = words.entry(self.columns_key).values()
        return [words.entry("example.codebook_head"), *([e["name"], e["label"], e["values"]] for e in entries)]


EXAMPLES: dict[Design, Example] = {
    "binary": Example("example.file", "example.columns", example_columns, example_choices),
    "survival": Example("example_survival.file", "example_survival.columns", survival_columns, survival_choices),
    "readers": Example("example_readers.file", "example_readers.columns", reader_columns, reader_choices),
    "screening": Example("example_screening.file", "example_screening.columns", screening_columns, screening_choices),
}
