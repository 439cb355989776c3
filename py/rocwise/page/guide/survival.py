"""The figures of the guide's chapter on time to event, from that design's own example."""

from functools import cache
from typing import Any

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.section import Section
from rocwise.data.examples import EXAMPLES
from rocwise.data.readers import from_columns
from rocwise.data.study import build_study
from rocwise.document.blocks import Figure, printed
from rocwise.i18n import Translator
from rocwise.settings import Settings


@cache
def _example(words: Translator) -> Analysis:
    example = EXAMPLES["survival"]
    settings = Settings().changed(example.choices(words))
    return Analysis(build_study(from_columns(example.columns(words)), settings), settings)


def survival_figure(section: Section[Any], words: Translator) -> Figure:
    blocks = printed(section.blocks(section.result(_example(words)), words))
    return next(block for block in blocks if isinstance(block, Figure))
