"""What the user has open and has chosen, and how choices carry over to the data that they open next."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import CALCULATORS
from rocwise.data.dataset import Dataset
from rocwise.data.examples import EXAMPLES
from rocwise.data.readers import from_columns
from rocwise.data.study import Study, build_study
from rocwise.data.study.cohort import ValidationData, fitted_to
from rocwise.data.study.preparing import Prepared, extended, prepare
from rocwise.data.study.reader_layout import check_layout
from rocwise.export import saved
from rocwise.i18n import Translator
from rocwise.memo import Memo
from rocwise.page.draft_state import DraftState
from rocwise.page.drafts import built, refuse_mistakes
from rocwise.page.edits import (
    Edit,
    SetAside,
    edited,
    edited_settings,
    forget_absent,
    forget_answers,
    forget_cohort,
    forget_columns,
    without_columns,
)
from rocwise.page.fitting import lacking, saved_for
from rocwise.page.history import File, History, column_names, matched_columns
from rocwise.page.refusals import Refused
from rocwise.page.view_state import ViewState
from rocwise.problems import Fix, InputError, Notice, Said
from rocwise.settings import Settings
from rocwise.settings.designs import Design
from rocwise.settings.options import Options, own_settings
from rocwise.settings.reading import reading_choices
from rocwise.settings.study import StudyOptions
from rocwise.settings.validation import ABOUT_THE_VALIDATION_FILE

# While a chosen kind of study is still undefined.
_NEXT_STEP: dict[Design, str] = {"survival": "study.choose_time", "readers": "study.choose_layout"}
_START_AFRESH = Fix("screen.afresh", {"@afresh": True})
_MOST_ROWS_TO_KEEP = 50_000
_OF_MODELS = ("combine", "base", "covariates")
_OF_STUDY = [name for name in own_settings(StudyOptions) if name not in ("markers", *_OF_MODELS)]


@dataclass
class Workspace:
    language: str = "en"  # of the interface; each report has its own
    view: str = "analyze"  # or "guide", or a tool's name
    tab: str = "summary"
    paused: bool = False
    settings: Settings = field(default_factory=Settings)
    calculators: dict[str, Options] = field(default_factory=dict)
    view_state: ViewState = field(default_factory=ViewState)
    draft: DraftState = field(default_factory=DraftState)
    table: Dataset | None = None
    file: File | None = None
    example_language: str | None = None  # set while the example is open
    example_design: Design = "binary"  # of the example last opened
    refused_file: File | None = None  # kept so that a step offered with the refusal can read it again
    waiting: Settings | None = None  # a saved analysis, until its data are opened
    alert: Notice | None = None
    is_alert_an_error: bool = False
    refused: tuple[Refused, ...] = ()
    sought: str = ""  # the panel last searched for, which shows even if it has nothing to say
    history: History = field(default_factory=History)
    validation_files: dict[str, tuple[File, ValidationData]] = field(default_factory=dict)  # by name
    safe: list[dict[str, Any]] = field(default_factory=list)  # choices that are in a saved analysis, or an example's
    memo: Memo = field(default_factory=lambda: Memo(waits=False))
    _study: Study | None = None
    _study_choices: list[Any] = field(default_factory=list)

    @property
    def options(self) -> Options:
        """The settings of the view that is open."""
        if self.view not in CALCULATORS:
            return self.settings
        return self.calculators.setdefault(
            self.view, CALCULATORS[self.view].options().changed({"language": self.language})
        )

    @property
    def kind(self) -> Design:
        """The kind of study that the user has chosen, perhaps before the settings that define it."""
        return cast("Design", self.view_state.study_kind) if self.settings.design == "binary" else self.settings.design

    def analysis(self) -> Analysis:
        assert self.table is not None
        if self.kind != self.settings.design:
            if self.kind == "readers" and self.settings.state:
                check_layout(self.settings, list(self.settings.markers))
            raise InputError(_NEXT_STEP[self.kind] if self.settings.state else "study.choose_state")
        settings = self.settings.in_force()
        if settings.frozen is not None:
            settings = fitted_to(self.table, settings)
        # The order of the markers matters, and dictionaries compare without it.
        choices = [*(getattr(settings, name) for name in _OF_STUDY), *settings.markers.items()]
        if (
            self._study is None
            or choices != self._study_choices
            or _covariates(self._study) != settings.covariate_columns
        ):
            # Results of the other markers still hold when one is turned or taken out, but its own stay in memory.
            alike = len(_OF_STUDY) if self.table.rows <= _MOST_ROWS_TO_KEEP else len(self._study_choices)
            if choices[:alike] != self._study_choices[:alike]:
                self._forget_results()
            earlier = self._study
            self._study, self._study_choices = build_study(self.table, settings, earlier), choices
            if earlier is not None and earlier.sample is not self._study.sample:
                self.memo = Memo(waits=False)
        _, second = self.validation_files.get(settings.validate_on or "", (None, None))
        analysis = Analysis(self._study, settings, self.memo, validation_data=second)
        analysis.check()
        return analysis

    @property
    def unmatched_table(self) -> Dataset | None:
        """With the file's own names for its columns."""
        if self.file is None:
            return None
        return self.memo(_unmatched, self.file, saved.dumps(Settings().changed(reading_choices(self.settings))))

    def open_validation(self, file: File) -> None:
        """A corrected copy of the file keeps the answers that were given about it."""
        if saved.is_saved_analysis(file.data):
            self.open(file)
            return
        self.validation_files[file.name] = file, ValidationData(file.read_unmatched)
        if file.name != self.settings.validate_on:
            self.settings = self.settings.changed(dict.fromkeys(ABOUT_THE_VALIDATION_FILE) | {"validate_on": file.name})

    @property
    def has_unsaved_work(self) -> bool:
        earlier = [self.history.earlier[1]] if self.history.earlier else []
        chosen = map(_work, [self.settings, *earlier, *self.calculators.values()])
        return any(each and each not in self.safe for each in chosen) or bool(self.view_state.set_aside)

    def mark_saved(self) -> None:
        self.safe.append(_work(self.options))

    def open(self, file: File, reading: dict[str, object] | None = None) -> None:
        if saved.is_saved_analysis(file.data):
            self._open_saved(*saved.loads(file.data))
            return
        self.refused_file, reading = file, reading or {}
        if (waiting := self.waiting) is None:
            self._open_data(file, reading)
            return
        try:
            table = file.read(settings := waiting.changed(reading))
            self._show_saved(table, settings, file)
        except InputError as error:
            self._open_data(file, reading)
            self.waiting = waiting
            self.tell(Notice("screen.saved_does_not_fit", reason=Said(error.notice)))

    def _open_data(self, file: File, reading: dict[str, object]) -> None:
        self._remember()
        if place := self.history.place(file):
            with suppress(InputError):
                if self._recall(file, file.read(settings := self._afresh().changed(place | reading)), settings):
                    return
        table = file.read(settings := self._afresh().changed(reading))
        if not self._recall(file, table, settings):
            self._show(table, settings, file)
            self.tab = "summary"
            if (earlier := self.history.earlier) is not None and not lacking(earlier[1], table):
                self.tell(Notice("screen.same_columns", Fix("screen.reuse", {"@reuse": True})))

    def open_example(self, language: str, design: Design = "binary") -> None:
        self.example_design = design
        self._show(from_columns(EXAMPLES[design].columns(Translator(language))), self._of_example(language), None)
        self.example_language, self.tab = language, "summary"
        self.mark_saved()

    def tell(self, notice: Notice | None, *, is_error: bool = False) -> None:
        self.alert, self.is_alert_an_error = notice, is_error

    def prepared(self) -> Prepared | None:
        """None while a mistake or a question stands in the way."""
        assert self.table is not None
        with suppress(InputError):
            return prepare(self.table, self.settings.in_force())
        return None

    def shown_table(self) -> Dataset:
        """The data, prepared as far as they can be."""
        assert self.table is not None
        if (prepared := self.prepared()) is not None:
            return prepared.table
        with suppress(InputError):
            return extended(self.table, self.settings.in_force()).table
        return self.table

    def _build(self, what: str, table: Dataset) -> None:
        """Takes a draft as it stands now, since a button's own changes could be older than the last key pressed."""
        settings = self.settings
        for name, value in built(what, self.draft, table, settings).items():
            settings = edited_settings(settings, Edit(name, value), self.history.aside)
        refuse_mistakes(table, settings)
        self.settings, self.draft = settings, DraftState()

    def _prepare_otherwise(self, edit: Edit, table: Dataset) -> None:
        settings = edited(self.settings, edit)
        if edit.typed:
            refuse_mistakes(table, settings)
        removed = [name for name in self.settings.computed if name not in settings.computed]
        if settings.state in removed:
            settings = edited_settings(settings, Edit("state", ""), self.history.aside)
        self.settings = forget_absent(without_columns(settings, removed), column_names(table))

    def _as_presented(self, settings: Settings) -> Settings:
        kept = ("language", "greyscale", "dpi", "figure_width", "figure_font", "figure_font_size")
        return settings.changed({name: getattr(self.settings, name) for name in kept})

    def _afresh(self) -> Settings:
        return self._as_presented(Settings())

    def _remember(self) -> None:
        if self.file is not None and self.table is not None:
            self.history.keep(self.file, self.table, self.settings)

    def _recall(self, file: File, table: Dataset, read_by: Settings) -> bool:
        """Shows the table with the choices last made for it, if there are any, and says so."""
        if (known := self.history.choices(file, table)) is None:
            return False
        if not file.name and (self.file is None or file.data != self.file.data):  # a new paste is new data
            known = forget_answers(known)
        is_other_data = file is not self.file or self.table is None or table.source.sheet != self.table.source.sheet
        absent = lacking(known, table)
        self._show(table, self._as_presented(without_columns(known, absent)).changed(reading_choices(read_by)), file)
        if absent:
            self.tell(Notice("screen.reused_without", _START_AFRESH, columns=absent))
        elif is_other_data and known.columns_in_use:
            self.tell(Notice("screen.reused", _START_AFRESH))
        return True

    def _show(self, table: Dataset, settings: Settings, file: File | None) -> None:
        self._remember()
        if self.file is not None and self.file is not file and (self.settings.state or self.settings.cases_column):
            self.history.earlier = self.file, self.settings
        elif self.history.earlier is not None and self.history.earlier[0] is file:
            self.history.earlier = None
        self.history.aside, self.sought = SetAside(), ""
        if file is not self.file:
            self.refused = tuple(each for each in self.refused if each.view != "analyze")
        self.view_state, self.draft = ViewState(set_aside=self.view_state.set_aside), DraftState()
        if settings.frozen is None:  # else a column may only be waiting to be matched
            settings = forget_absent(settings, column_names(table))
        self.table, self.settings, self.file, self.view, self.paused = table, settings, file, "analyze", False
        self.example_language = self.refused_file = self.waiting = None
        self._forget_results()

    def _forget_results(self) -> None:
        self._study, self.memo = None, Memo(waits=False)

    def _change(self, settings: Settings) -> None:
        if self.file is not None and matched_columns(settings) != matched_columns(self.settings):
            table = self.file.read(settings)
            self._show(
                table, settings if settings.frozen else without_columns(settings, lacking(settings, table)), self.file
            )
            return
        if self.file is None or self.table is None or reading_choices(settings) == reading_choices(self.settings):
            self.settings = settings
            return
        self._remember()
        is_other_sheet = settings.sheet not in (self.settings.sheet, self.table.source.sheet)
        if is_other_sheet:
            of_sheet = {
                "header_row": self.history.header_row(self.file, settings),
                "hidden_rows": None,
                "thousands": None,
            }
            settings = forget_cohort(settings).changed(of_sheet)
        table = self.file.read(settings)
        if not self._recall(self.file, table, settings):
            self._show(table, forget_columns(settings) if lacking(settings, table) else settings, self.file)
            if is_other_sheet and self.settings.columns_in_use:
                self.tell(Notice("screen.reused", _START_AFRESH))

    def _open_saved(self, kind: str, raw: dict[str, Any]) -> None:
        if kind in CALCULATORS:
            self.calculators[kind], self.view = CALCULATORS[kind].options().changed(raw), kind
            self.mark_saved()
            return
        settings, self.view = Settings().changed(raw), "analyze"
        if self.table is None:
            self.waiting = settings
            self.tell(Notice("screen.saved_needs_data", columns=settings.file_columns))
            return
        try:
            example_language = self.example_language
            self._show_saved(self.table if self.file is None else self.file.read(settings), settings, self.file)
            self.example_language = example_language
        except InputError as error:
            self.waiting = settings
            self.tell(Notice("screen.saved_does_not_fit", reason=Said(error.notice)))

    def _show_saved(self, table: Dataset, settings: Settings, file: File | None) -> None:
        self._show(table, saved_for(settings, table), file)
        self.refused = tuple(each for each in self.refused if each.view != "analyze")
        self.mark_saved()
        self.tell(Notice("screen.saved_applied"))

    def _of_example(self, language: str) -> Settings:
        return self._afresh().changed(EXAMPLES[self.example_design].choices(Translator(language)))


def _covariates(study: Study) -> list[str]:
    return [covariate.name for covariate in study.covariates]


def _unmatched(file: File, reading: str) -> Dataset:
    return file.read_unmatched(Settings().changed(saved.loads(reading.encode())[1]))


def _work(options: Options) -> dict[str, Any]:
    """The choices that would be a loss: not the language, nor a threshold dragged in the step-by-step view."""
    return {name: value for name, value in options.to_dict().items() if name not in ("language", "threshold")}
