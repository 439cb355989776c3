"""The forms of the reports that need no data. None of them raises."""

import json
from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import Any

from rocwise.analyses import manuscript
from rocwise.analyses.curves_from_points.results import MAX_CURVES
from rocwise.analyses.sample_size import sizing
from rocwise.analyses.section import Calculator
from rocwise.document.blocks import Button, Group
from rocwise.document.text import plain
from rocwise.i18n import Translator
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.view_state import ViewState
from rocwise.page.views import two_by_two
from rocwise.page.views.step_by_step import worked_example
from rocwise.settings.curves import EXAMPLES, CurveOptions, WorkingOptions
from rocwise.settings.options import Options, own_settings
from rocwise.settings.sample_size import SampleSizeOptions, plus_or_minus
from rocwise.settings.two_by_two import TwoByTwoOptions

_SAMPLE_SIZE_GROUPS = {
    "known": ("cases", "controls"),
    "method": ("alpha", "alternative", "confidence", "variance", "interval"),
}


def form(options: Options, state: ViewState, words: Translator) -> Iterable[ScreenBlock]:
    match options:
        case CurveOptions():
            return _curves_form(options, state, words)
        case SampleSizeOptions():
            return _sample_size_form(options, words)
        case TwoByTwoOptions():
            return two_by_two.form(options, words)
        case WorkingOptions():
            own = Button(words("working.example.own_data"), {"@find": "tab:working"})
            return [Controls([control(options, words, "rows"), control(options, words, "direction"), own])]
    return [Controls([control(options, words, setting) for setting in own_settings(type(options))])]


def calculator_blocks(calculator: Calculator[Any, Any], options: Options, words: Translator) -> list[ScreenBlock]:
    result = calculator.compute(options)
    if isinstance(options, WorkingOptions):
        return list(worked_example(options, result, words))
    return list(manuscript.calculator_document(calculator, result, words).blocks)


def _curves_form(options: CurveOptions, state: ViewState, words: Translator) -> Iterator[ScreenBlock]:
    keys = list(options.curves)[:MAX_CURVES]
    for key in keys:
        box = control(options, words, "curves", key=key)._replace(
            label=words("curves.box", curve=options.labels.get(key) or key),
            placeholder="(0.1, 0.5) (0.4, 0.8)",
        )
        remove = Button(words("curves.remove", curve=key), {f"labels:{key}": None, f"curves:{key}": None})
        yield Controls([box if key == keys[0] else box._replace(help=()), *[remove] * (len(keys) > 2)])
    if len(keys) < MAX_CURVES:
        free = next(letter for letter in ascii_uppercase if letter not in keys)
        yield Controls([Button(words("curves.add"), {f"curves:{free}": ""})])
    yield Controls([control(options, words, setting) for setting in ("at_fpr", "working")])
    names = [
        control(options, words, "labels", key=key)._replace(label=words("curves.name", curve=key), help=())
        for key in keys
    ]
    folds = {
        "reading": [control(options, words, setting) for setting in ("across", "scale")],
        "names": names,
        "costs": [control(options, words, setting) for setting in ("prevalence", "cost_ratio")],
    }
    for title, controls in folds.items():
        yield Group([Controls(controls)], "fold", words(f"curves.fold.{title}"))
    yield Group([Controls(list(_other_curves(options, state, words)))], "stack", words("curves.examples.title"))


def _other_curves(options: CurveOptions, state: ViewState, words: Translator) -> Iterator[Button]:
    """The examples, and a way back to each set of typed curves that one took the place of."""
    afresh = dict.fromkeys(("labels", "across", "scale"))
    shown = json.dumps({setting: getattr(options, setting) for setting in (*afresh, "curves")})
    keep = {"set_aside": [*state.set_aside, shown]} if options.curves not in EXAMPLES.values() else {}
    for key, curves in EXAMPLES.items():
        yield Button(words(f"curves.examples.{key}"), {**keep, **afresh, "curves": curves})
    for number, typed in enumerate(state.set_aside, 1):
        if typed != shown:
            label = words("curves.options.set_aside.label")
            yield Button(
                words("screen.numbered", label=label, number=number) if number > 1 else label, keep | json.loads(typed)
            )


def _sample_size_form(options: SampleSizeOptions, words: Translator) -> Iterator[ScreenBlock]:
    used, folded = sizing.used_options(options), [name for names in _SAMPLE_SIZE_GROUPS.values() for name in names]
    yield Controls([_control(options, words, name) for name in used if name not in folded])
    for title, names in _SAMPLE_SIZE_GROUPS.items():
        controls = Controls([control(options, words, name) for name in names if name in used])
        yield Group([controls], "fold", words(f"plan.fold.{title}"))


def _control(options: SampleSizeOptions, words: Translator, setting: str) -> Control:
    made = control(options, words, setting)
    if setting == "width":
        return made._replace(value=plain(plus_or_minus(options.width)))
    return made._replace(placeholder=str(sizing.expected_rates(options).get(setting, "")))
