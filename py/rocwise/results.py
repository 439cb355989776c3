"""The library's entry points."""

import os
from functools import partial
from typing import Any

from rocwise import saved
from rocwise.analysis import Analysis
from rocwise.i18n import Words
from rocwise.problems import InputError
from rocwise.readers import from_columns, read_file, read_path
from rocwise.report import Report
from rocwise.sections import assembly
from rocwise.sections.contents import SECTIONS, TOOLS
from rocwise.settings import Settings
from rocwise.settings.kinds import is_blank
from rocwise.settings.options import AnyOptions, own_settings
from rocwise.settings.reading import ReadingOptions
from rocwise.study import build_study, with_own_names
from rocwise.table import Table


def reading_choices(options: ReadingOptions) -> dict[str, Any]:
    return {name: getattr(options, name) for name in own_settings(ReadingOptions)}


def read_table(path: str | os.PathLike[str], **options: Any) -> Table:
    """Read a data file. `sheet`, `header_row`, `separator`, `decimal` and `encoding` overrule what it works out."""
    return read_path(path, **reading_choices(ReadingOptions().changed(options)))


def analyze(data: Any, **keywords: Any) -> Report:
    """Analyse a file's path, a Table, a pandas DataFrame, or a mapping of column names to values.

    >>> analyze("study.csv", state="diagnosis", positive=1, markers={"screen": "high"}).to_dict()

    The keywords are the fields of `Settings`, which docs/library.md lists, and `saved`: a saved analysis to start from.
    """
    settings = _settled(Settings(), keywords)
    if isinstance(data, str | os.PathLike):
        table = read_path(data, **reading_choices(settings))
    elif unused := [name for name in own_settings(ReadingOptions) if not is_blank(keywords.get(name))]:
        raise InputError("export.already_read", setting=unused[0])
    else:
        table = data if isinstance(data, Table) else from_columns(data)
    settings = with_own_names(settings, table)
    analysis = Analysis(build_study(table, settings), settings)
    _check_names(analysis)
    analysis.check()
    record = assembly.record(analysis, Words(settings.language))
    return Report(partial(assembly.document, analysis), record, settings, analysis)


def _settled(defaults: AnyOptions, keywords: dict[str, Any]) -> AnyOptions:
    if (path := keywords.pop("saved", None)) is not None:
        kind, raw = saved.loads(read_file(path))
        if kind != saved.kind_of(defaults):
            raise InputError("command.other_kind", command=kind if kind in TOOLS else "analyze")
        defaults = defaults.changed(raw)
    return defaults.told(keywords)


def _check_names(analysis: Analysis) -> None:
    """A misspelt name would otherwise do nothing, in silence."""
    for name in (*analysis.settings.thresholds, *analysis.settings.confirmed_thresholds):
        analysis.study.marker(name)
    for name in analysis.settings.labels:
        analysis.study.table[name]
    known = [section.key for section in SECTIONS if section.optional]
    for name in analysis.settings.include:
        if name not in known:
            raise InputError("settings.not_a_choice", setting="include", value=name, choices=", ".join(known))


def run_tool(name: str, keywords: dict[str, Any]) -> Report:
    tool = TOOLS[name]
    options = _settled(tool.options(), keywords)
    record = assembly.tool_record(tool, options, Words(options.language))
    return Report(partial(assembly.tool_document, tool, options), record, options)
