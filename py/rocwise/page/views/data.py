"""The Data tab: the rows as they were read, and the controls that say how to read them."""

from collections.abc import Iterator

from rocwise.data.readers import ENCODINGS, SEPARATORS
from rocwise.data.study.layout import in_rows
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.form import Form
from rocwise.page.preview import preview
from rocwise.page.views.models import covariates_in_the_way
from rocwise.page.views.preparing import joining
from rocwise.problems import InputError

_SEPARATOR_NAMES = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}


def rows(form: Form) -> Iterator[ScreenBlock]:
    yield from form.session.memo(preview, form.table, form.words)


def reading(form: Form) -> Iterator[ScreenBlock]:
    """Each control shows what the reader understood, until the user says otherwise."""
    source, made = form.table.source, []
    if source.header_row is not None:
        made.append(form.control("header_row")._replace(value=str(source.header_row)))
    separators = [(each, form.words.plain(f"screen.separator.{_SEPARATOR_NAMES[each]}")) for each in SEPARATORS]
    encodings = [(each, each) for each in dict.fromkeys([*ENCODINGS, source.encoding or ENCODINGS[0]])]
    for setting, choices in (("separator", separators), ("decimal", []), ("encoding", encodings)):
        if (understood := getattr(source, setting)) is not None:
            chooser = form.control(setting, choices)
            made.append(chooser._replace(value=understood, choices=chooser.choices[1:], help=()))
    if made:
        yield Controls(made)


def design(form: Form) -> Iterator[ScreenBlock]:
    if form.is_stacked:
        return
    weight = form.control("weight", form.columns)
    weight = weight._replace(value=weight.value or (not form.settings.unweighted and form.table.weight) or "")
    yield Controls([weight, form.control("cluster", form.columns), *joining(form)])


def missing(form: Form) -> Iterator[ScreenBlock]:
    try:
        table = in_rows(form.table, form.settings)[0] if form.is_stacked else form.table
        columns = [table[marker] for marker in form.markers]
    except InputError:
        return
    in_use = filter(None, [form.settings.state, form.settings.time, *form.markers])
    codes = [form.for_column("missing", column) for column in in_use]
    made: list[Control] = [*codes[:1], *(each._replace(help=()) for each in codes[1:])]
    if worded := [(column.name, column.name) for column in columns if set(column.texts) - set(column.limits)]:
        made.append(form.control("text_as_missing", worded))
    made += [form.for_column("limits", column.name) for column in columns if column.limits]
    if len(form.markers) > 1 and form.settings.uses("missing_rows"):
        made.insert(0, form.control("missing_rows"))
    if made:
        yield Controls(made)


def in_the_way(form: Form) -> list[ScreenBlock]:
    """The settings of other tabs that can stop the whole study, while those tabs cannot be opened."""
    settings = form.settings
    made = [form.control(each, form.columns) for each in ("group", "split") if getattr(settings, each)]
    made += [form.for_column("thresholds", marker)._replace(help=()) for marker in settings.thresholds]
    made += covariates_in_the_way(form)
    return [Controls(made)] if made else []
