"""The results of the sections in a report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import PARTS, SECTIONS, in_part
from rocwise.analyses.result import Result
from rocwise.analyses.section import AnyResult, Section
from rocwise.i18n import Phrase
from rocwise.problems import Notice
from rocwise.settings.manuscript import Place


@dataclass(frozen=True, eq=False)
class Results:
    by_name: Mapping[str, Result]
    places: Mapping[str, Place] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()  # about sections that were asked for, and have no result

    def place(self, section: Section[Any]) -> Place:
        return self.places.get(section.name, "report")

    def of(self, section: Section[AnyResult]) -> AnyResult | None:
        return cast("AnyResult | None", self.by_name.get(section.name))

    def among(self, sections: Iterable[Section[Any]]) -> list[tuple[Section[Any], Result]]:
        return [(section, self.by_name[section.name]) for section in sections if section.name in self.by_name]

    def in_order(self) -> list[tuple[Section[Any], Result]]:
        """As the report's tables run."""
        return self.among(section for part in PARTS for section in in_part(part))


def compute_all(analysis: Analysis) -> Results:
    return placed({each.name: each.result(analysis) for each in SECTIONS if each.is_reported(analysis)}, analysis)


def placed(done: Mapping[str, Result], analysis: Analysis) -> Results:
    places = {section.name: section.place_in(analysis) for section in SECTIONS if section.name in done}
    return Results(done, places, _not_applicable(analysis))


def _not_applicable(analysis: Analysis) -> tuple[Notice, ...]:
    settings = analysis.settings
    asked = {key for key in (*settings.include, *settings.contents) if settings.contents.get(key) != "neither"}
    asked -= {section.key for section in SECTIONS if section.key in asked and section.is_reported(analysis)}
    headings = {section.key: Phrase(f"{section.name}.heading") for section in SECTIONS if section.key in asked}
    return tuple(Notice("idle.not_applicable", analysis=heading) for heading in headings.values())
