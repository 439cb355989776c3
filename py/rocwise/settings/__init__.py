"""One plain value that is the page's form, the command's flags, the library's keywords and the saved analysis."""

from dataclasses import dataclass, replace
from typing import Self

from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.bedside import BedsideOptions
from rocwise.settings.conditions import is_empty, spelled
from rocwise.settings.curves import DominanceOptions
from rocwise.settings.cutoffs import CutoffOptions
from rocwise.settings.designs import DEFINED_BY, DESIGNS, SERVES, Design, holds_anyway
from rocwise.settings.inference import InferenceOptions
from rocwise.settings.manuscript import ManuscriptOptions
from rocwise.settings.models import ModelOptions
from rocwise.settings.options import Declared, Option, options_of
from rocwise.settings.readers import ReaderOptions
from rocwise.settings.reading import ReadingOptions
from rocwise.settings.resampling import ResamplingOptions
from rocwise.settings.study import StudyOptions
from rocwise.settings.survival import SurvivalOptions
from rocwise.settings.validation import ValidationOptions


@dataclass(frozen=True, kw_only=True)
class Settings(
    ManuscriptOptions,
    SurvivalOptions,
    ValidationOptions,
    ModelOptions,
    ReaderOptions,
    DominanceOptions,
    InferenceOptions,
    ResamplingOptions,
    BedsideOptions,
    CutoffOptions,
    ReadingOptions,
    StudyOptions,
):
    """Everything a user can choose about the analysis of one table."""

    @property
    def design(self) -> Design:
        return next((design for design in DEFINED_BY if self._defining(design)), "binary")

    @property
    def included(self) -> tuple[str, ...]:
        """The analyses asked for, by `include` or by a place in `contents`."""
        asked = dict.fromkeys(self.include, "report") | dict(self.contents)
        return tuple(key for key, place in asked.items() if place != "neither")

    def uses(self, name: str, *, all_included: bool = False) -> bool:
        placed = replace(self, include=self.included) if self.contents else self
        return self.design in designs_served(name) and Declared.uses(placed, name, all_included=all_included)

    def in_force(self) -> Self:
        """Without what is left over from another kind of study, as the page and a saved analysis allow."""
        design = self.design
        idle = (each for each in options_of(type(self)).values() if design not in designs_served(each.name))
        return replace(self, **{each.name: each.default for each in idle})

    def _asks_for_nothing(self, name: str) -> bool:
        return super()._asks_for_nothing(name) or holds_anyway(self.design, name, getattr(self, name))

    def _defining(self, design: Design) -> list[str]:
        return [name for name in DEFINED_BY[design] if not is_empty(getattr(self, name))]

    def _refusal(self, idle: Option) -> InputError:
        served, setting = designs_served(idle.name), spelled(idle.name)
        if self.design in served:
            return super()._refusal(idle)
        if self.design == "binary":
            others = [spelled(DEFINED_BY[design][0]) for design in served]
            return InputError("idle.needs", setting=setting, count=len(others), others="; ".join(others))
        kind, other = Phrase(f"design.a_study.{self.design}"), spelled(self._defining(self.design)[0])
        return InputError("design.other_setting", setting=setting, study=kind, other=other)


def designs_served(setting: str) -> tuple[Design, ...]:
    is_general = setting in options_of(StudyOptions) or setting in options_of(ReadingOptions)
    return SERVES.get(setting, DESIGNS if is_general else ("binary",))


def screening_options() -> list[Option]:
    """The keywords of `screen`, and the flags of its command."""
    served = (each for each in options_of(Settings).values() if "screening" in designs_served(each.name))
    return [each for each in served if each.name != "screening"]
