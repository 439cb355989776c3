"""Which of the file's rows and columns make up the study."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rocwise.i18n import Phrase
from rocwise.settings.conditions import GIVEN
from rocwise.settings.expressions import parse
from rocwise.settings.kinds import CELL, COLUMN, FLAG, MARKER, TEXT, Kind, choice, many, mapping
from rocwise.settings.options import Options, option
from rocwise.stats.curve import Direction

# The direction of a marker that was named without one. It is read as "high", until the data contradict it.
UNDECLARED: Literal["default"] = "default"
_DIRECTION = choice("high", "low")
_DIRECTIONS = mapping(
    _DIRECTION._replace(parse=lambda raw, label: raw if raw == UNDECLARED else _DIRECTION.parse(raw, label))
)
_CELLS_BY_COLUMN = mapping(many(CELL))
_MEANINGS = mapping(choice("missing", "real", "number", "lowest", "highest"))  # keyed by a cell's text
_WITH_COVARIATES = ({"combine": GIVEN}, {"base": GIVEN}, {"covariates": GIVEN})
_EXPRESSION = Kind(lambda raw, _: parse(str(raw).strip()).typed)


def _markers(raw: Any, label: Phrase) -> Any:
    """Names with their directions, or names alone."""
    named = raw if isinstance(raw, Mapping) else dict.fromkeys(many(COLUMN).parse(raw, label), UNDECLARED)
    return _DIRECTIONS.parse(named, label)


@dataclass(frozen=True, kw_only=True)
class StudyOptions(Options):
    state: str | None = option(None, COLUMN, "settings")
    positive: tuple[str, ...] = option((), many(CELL), "settings")
    negative: tuple[str, ...] = option((), many(CELL), "settings")
    excluded: tuple[str, ...] = option((), many(CELL), "settings")
    empty_is_negative: bool = option(False, FLAG, "settings")
    states: tuple[str, ...] = option((), many(CELL), "settings")
    markers: Mapping[str, Direction | Literal["default"]] = option({}, _DIRECTIONS._replace(parse=_markers), "settings")
    cases_column: str | None = option(None, COLUMN, "settings")
    controls_column: str | None = option(None, COLUMN, "settings")
    counts_of: str | None = option(None, COLUMN, "counts")
    weight: str | None = option(None, COLUMN, "settings")
    unweighted: bool = option(False, FLAG, "settings")
    missing: Mapping[str, tuple[str, ...]] = option({}, _CELLS_BY_COLUMN, "settings")
    text_as_missing: tuple[str, ...] = option((), many(COLUMN), "settings")
    text_as_number: Mapping[str, tuple[str, ...]] = option({}, _CELLS_BY_COLUMN, "questions")
    text_as_lowest: Mapping[str, tuple[str, ...]] = option({}, _CELLS_BY_COLUMN, "questions")
    text_as_highest: Mapping[str, tuple[str, ...]] = option({}, _CELLS_BY_COLUMN, "questions")
    real_values: Mapping[str, tuple[str, ...]] = option({}, _CELLS_BY_COLUMN, "questions")
    ignored_columns: tuple[str, ...] = option((), many(COLUMN), "questions")
    filter: str | None = option(None, COLUMN, "questions")
    computed: Mapping[str, str] = option({}, mapping(_EXPRESSION), "preparing")
    where: str | None = option(None, _EXPRESSION, "preparing")
    one_row: Literal["first", "last", "mean", "min", "max"] | None = option(
        None, choice("first", "last", "mean", "min", "max"), "preparing", needs=[{"cluster": GIVEN}]
    )
    missing_rows: Literal["listwise", "per_marker"] = option("listwise", choice("listwise", "per_marker"), "per_marker")
    limits: Mapping[str, str] = option({}, mapping(choice("tie", "value", "missing")), "settings")
    levels: Mapping[str, tuple[str, ...]] = option({}, _CELLS_BY_COLUMN, "settings")
    group: str | None = option(None, COLUMN, "settings")
    cluster: str | None = option(None, COLUMN, "settings")
    split: str | None = option(None, COLUMN, "settings")
    combine: tuple[str, ...] = option((), many(MARKER), "combination")
    base: tuple[str, ...] = option((), many(COLUMN), "added_value")
    covariates: tuple[str, ...] = option((), many(COLUMN), "adjusted")
    covariate_types: Mapping[str, str] = option(
        {}, mapping(choice("numeric", "categorical")), "covariates", needs=_WITH_COVARIATES
    )
    category_names: Mapping[str, tuple[str, ...]] = option(
        {}, mapping(many(TEXT)), "covariates", needs=_WITH_COVARIATES
    )
    time: str | None = option(None, COLUMN, "design")
    competing: tuple[str, ...] = option((), many(CELL), "design")
    reader: str | None = option(None, COLUMN, "design")
    modality: str | None = option(None, COLUMN, "readers")
    screening: bool = option(False, FLAG, "screening")
    read_as: Mapping[str, str] = option({}, _MEANINGS, "screening")

    @property
    def is_stacked(self) -> bool:
        """Whether the file has a column for each group, and not a row for each participant."""
        return any(each is not None for each in (self.cases_column, self.controls_column, self.counts_of))

    @property
    def columns_in_use(self) -> list[str]:
        """The columns that these settings give a role, be they the file's or computed."""
        if self.counts_of:  # the groups may be rows
            return [self.counts_of]
        if self.is_stacked:
            return [name for name in (self.cases_column, self.controls_column) if name]
        design = (self.weight, self.cluster, self.group, self.split, self.filter, self.time, self.reader, self.modality)
        return [name for name in (self.state, *self.markers, *self.covariate_columns, *design) if name]

    @property
    def covariate_columns(self) -> list[str]:
        """Those that a model names and that are not markers."""
        return [
            name for name in dict.fromkeys((*self.combine, *self.base, *self.covariates)) if name not in self.markers
        ]

    @property
    def expression_inputs(self) -> list[str]:
        """The file's columns that the filter and the computed columns are worked out from, as they were typed."""
        expressions = map(parse, filter(None, (*self.computed.values(), self.where)))
        return [name for each in expressions for name in each.columns if name not in self.computed]

    @property
    def file_columns(self) -> list[str]:
        """The columns that the file must have."""
        with_roles = [name for name in self.columns_in_use if name not in self.computed]
        return list(dict.fromkeys([*with_roles, *self.expression_inputs]))

    @property
    def joins_rows(self) -> bool:
        return self.one_row is not None and self.cluster is not None

    def direction(self, marker: str) -> Direction:
        return "low" if self.markers[marker] == "low" else "high"
