"""Settings as command-line flags, and back."""

import json
import shlex
from argparse import SUPPRESS, BooleanOptionalAction, Namespace, _ActionsContainer
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rocwise.i18n import Translator
from rocwise.problems import InputError, Notice
from rocwise.settings import Settings
from rocwise.settings.answers import ANSWERED_BY
from rocwise.settings.options import Option, Options, options_of
from rocwise.settings.study import UNDECLARED
from rocwise.spelling import cell_text

# A flag that is given once for each item reads better in the singular. The setting's own name works too.
_SHORT = {
    "language": "lang",
    "markers": "marker",
    "thresholds": "threshold",
    "labels": "label",
    "probabilities": "probability",
    "state_scores": "state-score",
    "curves": "curve",
}


def add_flag(parser: _ActionsContainer, option: Option, words: Translator) -> None:
    kind = option.kind
    said = f"{words.plain(f'{option.key}.label')}. {words.plain(f'{option.key}.help')}"
    if option.default and kind.shape == "one" and kind.widget not in ("flag", "lines"):
        said += " " + words.plain("command.default", value=cell_text(option.default))
    how: dict[str, Any] = {"action": BooleanOptionalAction}
    if kind.widget != "flag":
        how = {"action": "store" if kind.shape == "one" else "append", "metavar": _placeholder(option)}
    names = dict.fromkeys([_flag(option.name), f"--{option.name.replace('_', '-')}"])
    parser.add_argument(*names, dest=option.name, default=SUPPRESS, help=said.replace("%", "%%"), **how)


def keywords(owner: type[Options], given: Namespace) -> dict[str, Any]:
    """The raw settings, for `Options.changed`."""
    options = [option for option in options_of(owner).values() if option.name in given]
    raw = {option.name: getattr(given, option.name) for option in options}
    if "markers" in raw:
        raw["markers"] = _once_each("markers", map(_marker, raw["markers"]))
    columns = [raw.get("state", ""), *raw.get("markers", ())]
    for option in options:
        if option.kind.shape == "mapping" and option.name != "markers":
            pairs = [_pair(option, typed, columns) for typed in raw[option.name]]
            raw[option.name] = _gathered(pairs) if option.kind.holds_lists else _once_each(option.name, pairs)
    return raw


def as_flags(changes: Mapping[str, object]) -> str:
    """What to type for these settings; nothing if they only take something away."""
    return shlex.join(word for name, value in changes.items() for word in _typed(_flag(name), value))


def hint(notice: Notice, words: Translator) -> str:
    """The flag that answers a message, unless its own answers show it."""
    setting = ANSWERED_BY.get(notice.code)
    if setting is None or any(setting in fix.changes for fix in notice.fixes):
        return ""
    value = _placeholder(options_of(Settings)[setting])
    if setting == "levels":
        value = shlex.quote(f"{notice.values['column']}=LOWEST;...;HIGHEST")
    return words.plain("command.use_flag", flag=f"{_flag(setting)} {value}")


def _typed(flag: str, value: object) -> Iterator[str]:
    if value is True:
        yield flag
    elif flag == "--validation-settings" and value is not None:
        yield from (flag, json.dumps(value, ensure_ascii=False))
    elif isinstance(value, Mapping):
        for key, held in value.items():
            for item in held if isinstance(held, list | tuple) else [held]:
                if flag == "--marker":
                    yield from (flag, key if item == UNDECLARED else f"{key}:{item}")
                else:
                    yield from (flag, f"{key}={cell_text(item)}")
    elif isinstance(value, list | tuple):
        yield from (word for item in value for word in _typed(flag, item))
    elif value is not None:
        yield from (flag, cell_text(value))


def _flag(setting: str) -> str:
    return f"--{_SHORT.get(setting, setting.replace('_', '-'))}"


def _placeholder(option: Option) -> str:
    kind = option.kind
    if option.name == "markers":
        return "COLUMN[:high|:low]"
    if kind.is_record or option.name == "validate_on":
        return "JSON" if kind.is_record else "FILE"
    value = "|".join(kind.choices) or {"number": "N", "column": "COLUMN", "marker": "MARKER"}.get(kind.widget, "VALUE")
    return f"NAME={value}" if kind.shape == "mapping" else value


def _marker(typed: str) -> tuple[str, str]:
    name, _, direction = typed.rpartition(":")
    return (name, direction.lower()) if name and direction.lower() in ("high", "low") else (typed, UNDECLARED)


def _pair(option: Option, typed: str, columns: list[str]) -> tuple[str, str]:
    """Split at the first `=`, unless that is inside the name of a chosen column."""
    name = max((each for each in columns if typed.startswith(f"{each}=")), key=len, default=typed.partition("=")[0])
    if not name or not typed[len(name) + 1 :]:
        raise InputError("command.not_a_pair", flag=_flag(option.name), value=typed)
    return name, typed[len(name) + 1 :]


def _once_each(setting: str, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    made: dict[str, str] = {}
    for name, value in pairs:
        if made.setdefault(name, value) != value:
            raise InputError("command.given_twice", flag=_flag(setting), name=name)
    return made


def _gathered(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    made: dict[str, list[str]] = {}
    for name, values in pairs:
        made.setdefault(name, []).extend(values.split(";"))
    return made
