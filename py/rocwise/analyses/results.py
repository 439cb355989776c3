"""The results of the sections in a report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import PARTS, SECTIONS, in_part
from rocwise.analyses.result import Result
from rocwise.analyses.section import AnyResult, Section


@dataclass(frozen=True, eq=False)
class Results:
    by_name: Mapping[str, Result]

    def of(self, section: Section[AnyResult]) -> AnyResult | None:
        return cast("AnyResult | None", self.by_name.get(section.name))

    def among(self, sections: Iterable[Section[Any]]) -> list[tuple[Section[Any], Result]]:
        return [(section, self.by_name[section.name]) for section in sections if section.name in self.by_name]

    def in_order(self) -> list[tuple[Section[Any], Result]]:
        """As the report's tables run."""
        return self.among(section for part in PARTS for section in in_part(part))


def compute_all(analysis: Analysis) -> Results:
    return Results({section.name: section.result(analysis) for section in SECTIONS if section.is_reported(analysis)})
