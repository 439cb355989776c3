"""The user's steps, applied to the workspace. A step that fails changes nothing, and any other can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import CALCULATORS
from rocwise.i18n import Phrase
from rocwise.page.draft_state import DraftState
from rocwise.page.edits import (
    Edit,
    edited,
    edited_settings,
    forget_answers,
    forget_cohort,
    has_too_many_to_tick,
    of_kind,
)
from rocwise.page.history import matched_columns
from rocwise.page.places import PLACES, place_of
from rocwise.page.refusals import Refused
from rocwise.page.typed_thresholds import read_threshold
from rocwise.page.undo import Choices, Step, Undo
from rocwise.page.view_state import ViewState
from rocwise.page.workspace import Workspace
from rocwise.problems import InputError
from rocwise.settings.options import options_of
from rocwise.settings.reading import reading_choices


@dataclass
class Session(Workspace):
    last_views: dict[str, str] = field(default_factory=dict)  # in each place of the top bar
    undo: Undo = field(default_factory=Undo)

    @contextmanager
    def step(self, action: int = 0) -> Iterator[None]:
        """What the user does inside can be undone, and bad input becomes the alert."""
        before = Step(self._choices(), self.language, self.view, self.tab)
        try:
            yield
        except InputError as error:
            self.tell(error.notice, is_error=True)
        if before.language == self.language and not before.choices.are_like(self._choices()):
            self.undo.record(before, action)

    def travel(self, *, is_back: bool) -> None:
        """Undoes or redoes a step, and shows the place where it was taken."""
        if (step := self.undo.travel(self._choices(), self.language, is_back=is_back)) is None:
            return
        choices, language = step.choices, self.language
        is_same_data = (choices.file is self.file, choices.example) == (True, self._choices().example)
        is_same_data &= matched_columns(choices.settings) == matched_columns(self.settings)
        if not is_same_data or reading_choices(choices.settings) != reading_choices(self.settings):
            self._show_again(choices)
        self.settings, self.calculators, self.refused = choices.settings, dict(choices.calculators), choices.refused
        self.view_state = self.view_state.changed({"study_kind": choices.kind})
        self.language, self.view, self.tab = step.language, step.view, step.tab
        if language != step.language:
            self.move("language", language)

    def apply(self, edit: Edit) -> None:
        """A typed value that is refused stays in its field."""
        view = self.view
        others = tuple(each for each in self.refused if not each.is_replaced_by(edit, view))
        others = tuple(each for each in others if each.setting not in options_of(ViewState))
        try:
            self._apply(edit)
        except InputError as error:
            if edit.typed:
                self.refused = (*others, Refused(view, edit.name, edit.value, error.notice))
            if not edit.typed or error.notice.fixes:
                raise
        else:
            self.refused = tuple(each for each in self.refused if each in others)

    def _apply(self, edit: Edit) -> None:
        refused, self.refused_file = self.refused_file, None
        if edit.typed and edit.name.partition(":")[0] in ("probes", "thresholds") and self.view == "analyze":
            edit = self._as_threshold(edit)
        if edit.name == "@discard":
            self.refused = tuple(each for each in self.refused if each.name != edit.value)
        elif edit.name == "@afresh" and self.table is not None:
            self._show(self.table, self._afresh().changed(reading_choices(self.settings)), self.file)
        elif edit.name == "@reuse" and self.table is not None and self.history.earlier is not None:
            earlier = forget_cohort(forget_answers(self.history.earlier[1]))
            self._show(self.table, self._as_presented(earlier).changed(reading_choices(self.settings)), self.file)
        elif edit.name == "@reread" and refused is not None:
            self.open(refused, edit.value)
        elif edit.name == "@back" and self.history.earlier is not None:
            file, settings = self.history.earlier
            self._show(file.read(settings), self._as_presented(settings), file)
        elif edit.name.partition(":")[0] in options_of(DraftState):
            self.draft = edited(self.draft, edit)
        elif edit.name == "@build" and self.table is not None:
            self._build(edit.value, self.table)
        elif edit.name.partition(":")[0] in ("where", "computed") and self.table is not None:
            self._prepare_otherwise(edit, self.table)
        elif edit.name == "@example":
            self.open_example(self.language, edit.value)
        elif edit.name == "study_kind" and self.table is not None:
            self.view_state = edited(self.view_state, edit)
            self._change(of_kind(self.settings, edit.value, self.table))
        elif edit.name.startswith("@"):
            self.move(edit.name[1:], edit.value)
        elif edit.name.partition(":")[0] in options_of(ViewState):
            self.view_state = edited(self.view_state, edit)
        elif self.view in CALCULATORS:
            self.calculators[self.view] = edited(self.options, edit)
        else:
            settings = edited_settings(self.settings, edit, self.history.aside)
            is_first_choice = edit.name == "state" and self.kind == "binary" and not settings.markers
            if is_first_choice and self.table is not None and has_too_many_to_tick(self.table):
                settings = settings.changed({"screening": True})
            if edit.name == "screening":  # the flag alone defines this kind, so nothing waits to be chosen
                self.view_state = self.view_state.changed({"study_kind": None})
            self.paused &= edit.name != "bootstrap"  # asking for resamples takes back a Cancel
            if edit.name == "weight" and self.table is not None:  # "None" must switch off the file's own weight too
                settings = settings.changed({"unweighted": not edit.value and self.table.weight is not None})
            self._change(settings)

    def _choices(self) -> Choices:
        example = None if self.example_language is None else (self.example_language, self.example_design)
        refused = tuple(each for each in self.refused if each.setting not in options_of(ViewState))
        return Choices(self.settings, dict(self.calculators), self.view_state.study_kind, refused, self.file, example)

    def _show_again(self, choices: Choices) -> None:
        if choices.file is not None:
            self._show(choices.file.read(choices.settings), choices.settings, choices.file)
        elif choices.example is not None:
            self.open_example(*choices.example)
        else:
            self._remember()
            self.table = self.file = self.example_language = None
            self._forget_results()

    def _as_threshold(self, edit: Edit) -> Edit:
        setting, _, name = edit.name.partition(":")
        if self._study is None or name not in self._study.options.markers:
            return edit
        marker = Analysis(self._study, self.settings).marker(name)
        return edit._replace(value=read_threshold(edit.value, marker, Phrase(f"settings.options.{setting}.label")))

    def move(self, what: str, value: Any) -> None:
        if what in ("tab", "view", "place"):
            self.sought = ""
        if what == "language":
            self._follow_interface(value)
        if what == "place":
            self.view = self.last_views.get(value, PLACES[value][0])
        if what == "view":
            self.last_views[place_of(value)] = value
        if what in ("language", "view", "tab", "paused"):
            setattr(self, what, value)

    def _follow_interface(self, language: str) -> None:
        """A report follows until the user gives it a language of its own; the example, until they change it."""
        following = {"language": language}
        for name, options in self.calculators.items():
            self.calculators[name] = options.changed(following) if options.language == self.language else options
        if self.settings.language != self.language:
            return
        self.settings = self.settings.changed(following)
        if self.example_language and self.settings.to_dict() == self._of_example(self.example_language).to_dict():
            place = self.view, self.tab
            self.open_example(language, self.example_design)
            self.view, self.tab = place
