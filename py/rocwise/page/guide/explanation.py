"""What *Explain* opens beside a number: a part of the guide, with related parts folded beneath it."""

from collections.abc import Iterator

from rocwise.analyses.contents import CALCULATORS
from rocwise.document.blocks import Bullets, Button, Figure, Group, Heading, Paragraph
from rocwise.document.text import bold
from rocwise.i18n import Translator
from rocwise.page import guide
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.views.panels import every_panel
from rocwise.settings import Settings
from rocwise.settings.options import options_of

_RELATED = {
    "area": ("intervals", "delong", "cutoffs", "thresholds"),
    "intervals": ("delong",),
    "comparing": ("delong", "tables.comparisons"),
    "delong": ("comparing", "tables.comparisons"),
    "cutoffs": ("tables.cutoffs", "prevalence", "ratios"),
    "thresholds": ("prevalence", "ratios"),
    "prevalence": ("ratios", "thresholds"),
}


def explanation(topic: str, words: Translator) -> list[ScreenBlock]:
    """`topic` is a part of the guide, or else the panel or calculator that the number stands in. A heading is first."""
    path = topic if topic in guide.parts(words.language) else guide.part_about(topic)
    if path is None:
        return list(_from_its_own_words(topic, words))
    related = [_without_figures(each, words) for each in _RELATED.get(path, ())]
    folds = [Group(rest, "fold", heading.text) for heading, *rest in related if isinstance(heading, Heading)]
    further = Button(words("screen.in_the_guide"), {"@find": f"guide:{path}"})
    return [*_without_figures(path, words), *folds, Controls([further])]


def _without_figures(path: str, words: Translator) -> list[ScreenBlock]:
    """Nor anchors, which belong to the guide itself."""
    blocks = (block for block in guide.part(path, words) if not isinstance(block, Figure))
    return [block._replace(anchor="") if isinstance(block, Heading) else block for block in blocks]


def _from_its_own_words(name: str, words: Translator) -> Iterator[ScreenBlock]:
    yield Heading(words(f"{name}.title" if name in CALCULATORS else f"{name}.heading"))
    yield Paragraph(words(f"{name}.about"))
    keys = [options_of(Settings)[each].key for panel in every_panel() if panel.name == name for each in panel.settings]
    if keys:
        yield Bullets(
            [
                words("settings.for_marker", setting=bold(words(f"{key}.label")), marker=words(f"{key}.help"))
                for key in keys
            ]
        )
