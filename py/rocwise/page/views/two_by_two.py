"""The form of the 2x2 calculator, and the box for a table of more categories."""

from collections.abc import Iterator

from markupsafe import Markup

from rocwise.document.blocks import Button, Group
from rocwise.export.html_blocks import element, inline
from rocwise.i18n import Translator
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.view_state import ViewState
from rocwise.settings.two_by_two import TwoByTwoOptions
from rocwise.stats.accuracy import CELLS

_MADE_UP = {"tp": 45, "fp": 20, "fn": 5, "tn": 130}


def form(options: TwoByTwoOptions, words: Translator) -> Iterator[ScreenBlock]:
    yield Controls([control(options, words, cell) for cell in CELLS])
    if all(getattr(options, cell) is None for cell in CELLS):
        yield Controls([Button(words("two-by-two.example"), _MADE_UP)])
    else:
        yield Controls([Button(words("two-by-two.clear"), dict.fromkeys(CELLS))])
    yield Controls([control(options, words, "prevalence")])
    further = [control(options, words, "labels", key="test")._replace(help=())]
    further += [control(options, words, setting) for setting in ("group_names", "confidence")]
    yield Group([Controls(further)], "fold", words("two-by-two.names"))


def typed_counts(state: ViewState, renderer: BlockRenderer) -> Markup:
    """js/intake.js opens its text as it does a paste."""
    words = renderer.words
    box = control(state, words, "typed_counts")._replace(placeholder=words.plain("counts.typed.example"))
    button = element("button", inline(words("counts.typed.analyse")), type="button", data_command="open-counts")
    return renderer.fold(words("counts.typed.title"), renderer.interface([Controls([box])]) + button)
