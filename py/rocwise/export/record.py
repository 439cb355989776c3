"""Results as strict JSON."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from rocwise.analyses.result import Record, Result
from rocwise.document.text import plain
from rocwise.i18n import Translator
from rocwise.version import __version__


def record(results: Iterable[Result], words: Translator) -> Record:
    """Each result gives its own part, and no two give the same key, so their order does not matter."""
    made: Record = {}
    notices = []
    for result in results:
        made = _merged(made, result.record())
        notices += [{"code": each.code, "message": plain(each.text(words), rtl=words.rtl)} for each in result.notices]
    if "markers" in made:
        made["markers"] = list(made["markers"].values())
    finished: Record = strict({**made, "notices": notices, "version": __version__})
    return finished


def _merged(first: Any, second: Any) -> Any:
    if isinstance(first, list):
        return [_merged(*pair) for pair in zip(first, second, strict=True)]
    assert isinstance(first, dict), "two results gave the same key"
    return {**first, **{key: _merged(first[key], part) if key in first else part for key, part in second.items()}}


def strict(value: Any) -> Any:
    """As strict JSON: an undefined number or interval is null, and an infinite number is a string."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        items = [strict(each) for each in value]
        return None if items == [None, None] else items
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value
