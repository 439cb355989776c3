"""A saved analysis: the settings, without the data, as a small versioned JSON file."""

import json
from typing import Any

from rocwise.analyses.contents import CALCULATORS
from rocwise.export.record import strict
from rocwise.problems import InputError
from rocwise.settings.options import Options
from rocwise.version import __version__

FORMAT = "rocwise-analysis"
FORMAT_VERSION = 2
_ANALYSIS = "analysis"


def kind_of(options: Options) -> str:
    """The name of the tool that takes these options, else "analysis"."""
    return next(
        (calculator.name for calculator in CALCULATORS.values() if type(options) is calculator.options), _ANALYSIS
    )


def dumps(options: Options, kind: str = _ANALYSIS) -> str:
    saved = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "rocwise": __version__,
        "kind": kind,
        "settings": strict(options.to_dict()),
    }
    return json.dumps(saved, ensure_ascii=False, allow_nan=False, indent=2) + "\n"


def is_saved_analysis(data: bytes) -> bool:
    """Whether these bytes are meant as a saved analysis, even a damaged one, and not as data."""
    return data[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and f'"{FORMAT}"'.encode() in data[:4096]


def loads(data: bytes) -> tuple[str, dict[str, Any]]:
    """The kind, and the raw settings for `Options.changed`, which checks them."""
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("export.saved.damaged" if is_saved_analysis(data) else "export.saved.foreign") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("export.saved.foreign")
    version, kind, settings = (saved.get(key) for key in ("format_version", "kind", "settings"))
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError("export.saved.newer", version=__version__)
    if version not in (1, FORMAT_VERSION) or not isinstance(kind, str) or not isinstance(settings, dict):
        raise InputError("export.saved.damaged")
    if kind != _ANALYSIS and kind not in CALCULATORS:
        raise InputError("export.saved.newer", version=__version__)
    return kind, _from_format_1(kind, settings) if version == 1 else settings


def _from_format_1(kind: str, settings: dict[str, Any]) -> dict[str, Any]:
    """With what format 1 took for granted spelled out, so that the file means what it meant."""
    implied: dict[str, Any] = {}
    if kind == _ANALYSIS:
        if "split" in settings and "training" in settings:
            implied |= {"evaluate_rest": True, "blank_split": "neither"}
        if "margin" in settings and isinstance(markers := settings.get("markers"), dict):
            implied["comparator"] = next(iter(markers), None)
    elif kind == "plan":
        settings = {name: value for name, value in settings.items() if name != "labels"}  # they named nothing
        if settings.get("goal") == "accuracy":
            implied |= {"sensitivity": 0.85, "specificity": 0.8}
    return implied | settings
