"""The changes of settings that answer a question. Each holds a setting's whole new value."""

from collections.abc import Iterable

from rocwise.settings.options import Options

Changes = dict[str, object]


def added(options: Options, setting: str, column: str, values: Iterable[str]) -> Changes:
    current = getattr(options, setting)
    return {setting: {**current, column: (*current.get(column, ()), *values)}}


def removed(options: Options, setting: str, column: str, value: str) -> Changes:
    current = dict(getattr(options, setting))
    current[column] = tuple(each for each in current[column] if each != value)
    return {setting: {name: values for name, values in current.items() if values}}
