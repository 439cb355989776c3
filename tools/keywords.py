"""Write the library's typed keywords from the declared settings: python -m tools.keywords"""

import subprocess
import sys
import textwrap
from collections.abc import Iterable

from rocwise.i18n import Translator
from rocwise.settings import Settings, screening_options
from rocwise.settings.curves import CurveOptions
from rocwise.settings.options import Option, options_of, own_settings
from rocwise.settings.reading import ReadingOptions
from rocwise.settings.sample_size import SampleSizeOptions
from rocwise.settings.two_by_two import TwoByTwoOptions
from rocwise.spelling import cell_text
from tools.cache import ROOT

PATH = ROOT / "py/rocwise/api/keywords.py"
_HEAD = '''"""Each function's keywords, for editors and type checkers. `python -m tools.keywords` writes this file."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict
'''
_PLAIN = {"flag": "bool", "number": "float | str", "column": "str", "marker": "str"}


def _annotation(option: Option) -> str:
    kind = option.kind
    one = f"Literal{list(kind.choices)}" if kind.choices else _PLAIN.get(kind.widget, "str | float")
    if option.name == "markers":
        return f"Mapping[str, {one}] | Iterable[str]"
    if option.name == "validate_on":
        return "object"  # whatever `analyze` takes as its data
    if kind.is_record:
        return "Mapping[str, object] | str"
    if kind.shape == "one":
        return one if kind.widget != "text" else f"{one} | tuple[float, float]" if kind.is_pair else "str | float"
    values = f"{one} | Iterable[{one}]" if kind.holds_lists or kind.shape == "many" else one
    return f"Mapping[str, {values}]" if kind.shape == "mapping" else values


def _description(option: Option) -> str:
    words = Translator()
    said = f"{words.plain(f'{option.key}.label').rstrip('.?')}. {words.plain(f'{option.key}.help')}"
    if option.default and option.kind.shape == "one":
        said += " " + words.plain("command.default", value=cell_text(option.default))
    return "\n    ".join(textwrap.wrap(said.replace("\\", "\\\\").replace('"', "'"), 108))


def _typed_dict(title: str, options: Iterable[Option]) -> str:
    fields = (f'    {each.name}: {_annotation(each)} | None\n    """{_description(each)}"""\n' for each in options)
    return f"\n\nclass {title}(TypedDict, total=False):\n{''.join(fields)}"


def source() -> str:
    groups = {
        "ReadKeywords": [options_of(ReadingOptions)[name] for name in own_settings(ReadingOptions)],
        "AnalyzeKeywords": list(options_of(Settings).values()),
        "ScreenKeywords": screening_options(),
        "CurveKeywords": [each for each in options_of(CurveOptions).values() if each.name != "curves"],
        "TwoByTwoKeywords": list(options_of(TwoByTwoOptions).values()),
        "PlanKeywords": list(options_of(SampleSizeOptions).values()),
    }
    draft = _HEAD + "".join(_typed_dict(title, options) for title, options in groups.items())
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(PATH)]
    return subprocess.run(command, input=draft, capture_output=True, encoding="utf-8", check=True).stdout


if __name__ == "__main__":
    PATH.write_text(source(), encoding="utf-8")
