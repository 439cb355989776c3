"""Signs that a table holds a reader study."""

import re
from collections.abc import Iterator

from rocwise.data.dataset import Dataset
from rocwise.data.study.reader_layout import layouts
from rocwise.data.study.rows import is_identifier
from rocwise.problems import Fix, Notice
from rocwise.settings.study import StudyOptions

_READER_WORD = r"reader|rater|observer|radiologist|pathologist|קורא|מפענח|מעריך"
_READER = re.compile(rf"({_READER_WORD})([\W_]*(id|no|number|name))?", re.IGNORECASE)
_NUMBERED_READER = re.compile(rf"(?<![^\W_])(?:{_READER_WORD}|rad|r)[\W_]?(\d+)(?![^\W_])", re.IGNORECASE)
_MODALITY = re.compile(r"(modality|treatment|test|method|technique|arm|שיטה|שיטת[ _]בדיקה)([\W_]*id)?", re.IGNORECASE)
_FEWEST_IN_COLUMNS = 3


def long_layout(table: Dataset, options: StudyOptions) -> dict[str, str]:
    """The settings that the columns' names suggest, where one of them is named as a reader's is."""
    spare = [each.name for each in table.columns if each.name not in (options.state, *options.markers)]
    if (reader := next(filter(_READER.fullmatch, spare), None)) is None or reader in options.ignored_columns:
        return {}
    modality = options.modality or next(filter(_MODALITY.fullmatch, spare), None)
    subject = options.cluster or next(filter(is_identifier, spare), None)
    return {key: name for key, name in (("reader", reader), ("modality", modality), ("cluster", subject)) if name}


def reader_study(table: Dataset, options: StudyOptions) -> Iterator[Notice]:
    # With a row per subject, a reader's column only says who read whom.
    if options.cluster and not options.one_row and (layout := long_layout(table, options)):
        ignore = Fix("design.offer.decline", {"ignored_columns": (*options.ignored_columns, layout["reader"])})
        yield Notice("readers.offer.long", Fix("readers.offer.use", layout), ignore, column=layout["reader"])
    readers = {found[1] for name in options.markers if (found := _NUMBERED_READER.search(name))}
    if len(readers) >= _FEWEST_IN_COLUMNS:
        yield Notice("readers.offer.wide", *layouts(list(options.markers)))
