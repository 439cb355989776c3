"""The options of the report's wording."""

from collections.abc import Iterator

from rocwise.i18n import Translator
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing
from rocwise.settings.options import Options


def wording_controls(options: Options, words: Translator) -> list[Control]:
    """Those that a calculator has too."""
    return [control(options, words, "language")]


def wording(viewing: Viewing) -> Iterator[ScreenBlock]:
    settings, words = viewing.analysis.settings, viewing.interface
    yield Controls(wording_controls(settings, words))
    columns = dict.fromkeys(filter(None, [settings.state, *(marker.name for marker in viewing.analysis.markers)]))
    label = words("settings.options.labels.label")
    yield Controls(
        [
            control(settings, words, "labels", key=column)._replace(
                label=words("settings.for_marker", setting=label, marker=column), help=(), placeholder=column
            )
            for column in columns
        ]
    )
