"""The page's only way in: a request {op, args} and some buffers, to a reply {value | error | needs} and a buffer."""

import json
import traceback
from collections.abc import Callable
from itertools import groupby
from typing import Any

from rocwise import i18n
from rocwise.analyses.contents import CALCULATORS
from rocwise.data.examples import EXAMPLES
from rocwise.data.readers import MAX_BYTES
from rocwise.data.readers.limits import check_bytes
from rocwise.document.blocks import Figure
from rocwise.document.figure_style import FigureStyle
from rocwise.export import saved
from rocwise.export.formats import DRAWN_AS
from rocwise.i18n import Translator
from rocwise.memo import Unfinished
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.charts import Drawings
from rocwise.page.downloads import download, example_workbook, model_download
from rocwise.page.edits import Edit
from rocwise.page.finding import go_to
from rocwise.page.guide.explanation import explanation
from rocwise.page.history import File
from rocwise.page.places import place_of
from rocwise.page.refusals import holding_up
from rocwise.page.screen import screen
from rocwise.page.search import suggestions
from rocwise.page.session import Session
from rocwise.page.undo import Undo
from rocwise.page.warmup import warm_up
from rocwise.page.widgets import Widgets
from rocwise.problems import InputError, Notice
from rocwise.settings import Settings

Reply = tuple[object, bytes | None]
_SLICE_SECONDS = 0.06  # how long a job may keep the user's next change waiting


class Bridge:
    """Each public method is an op."""

    def __init__(self) -> None:
        self.session = Session()
        self.figures: list[Figure] = []
        self._reveal: list[str] = []  # what the next screen brings into view
        self._drawings = Drawings()
        self._warmup = warm_up()

    def warm_up(self, buffers: list[bytes]) -> Reply:
        """One more step. The last gives a chart."""
        if (chart := next(self._warmup, "")) is not None:
            self._warmup.close()
        return chart, None

    def limit(self, buffers: list[bytes]) -> Reply:
        return MAX_BYTES, None

    def edit(self, buffers: list[bytes], edits: list[dict[str, Any]]) -> Reply:
        self.session.tell(None)
        for action, together in groupby((Edit(**each) for each in edits), lambda edit: edit.action):
            first, *rest = together
            if first.name in ("@undo", "@redo"):
                self.session.travel(is_back=first.name == "@undo")
                continue
            with self.session.step(action):
                for edit in (first, *rest):
                    self._apply(edit)
        return self._screen()

    def search(self, buffers: list[bytes], query: str) -> Reply:
        return suggestions(query, Translator(self.session.language)), None

    def explain(self, buffers: list[bytes], topic: str) -> Reply:
        words = Translator(self.session.language)
        widgets = Widgets(prefix="explanation")
        renderer = BlockRenderer(words, words, figure_style=FigureStyle(), paused=False, widgets=widgets)
        return renderer.report(explanation(topic, words)), None

    def refresh(self, buffers: list[bytes]) -> Reply:
        return self._screen()

    def open(self, buffers: list[bytes], name: str, size: int, number: int) -> Reply:
        """A file past the limit comes without its bytes."""

        def step() -> None:
            check_bytes(size)
            self.session.open(File(name, buffers[0], number))

        return self._after(step)

    def open_validation(self, buffers: list[bytes], name: str, size: int, number: int) -> Reply:
        def step() -> None:
            check_bytes(size)
            self.session.open_validation(File(name, buffers[0], number))

        return self._after(step)

    def example(self, buffers: list[bytes]) -> Reply:
        return self._after(lambda: self.session.open_example(self.session.language))

    def advance(self, buffers: list[bytes]) -> Reply:
        self.session.memo.advance(_SLICE_SECONDS)
        return {"progress": self.session.memo.progress}, None

    def export(self, buffers: list[bytes], kind: str, figure: int | None = None, lacking: str = "") -> Reply:
        """`lacking` holds letters that the page could not put in a PDF."""
        session = self.session
        session.tell(None)
        if kind != "example" and (refused := holding_up(session.refused, session.view, session.options)):
            session.tell(Notice("screen.export_held_up"), is_error=True)
            self._reveal = [f'[aria-invalid][name^="{refused[0].setting}"]']
            self._reveal += go_to(session, f"setting:{refused[0].setting}") if session.view == "analyze" else []
            return {"refused": True}, None
        try:
            if lacking:
                raise InputError("figures.not_in_font", letters=lacking)
            if kind == "example":
                made = example_workbook(EXAMPLES[session.example_design], session.example_language or session.language)
            elif kind in ("predictions", "frozen"):
                made = model_download(session, kind)
            else:
                made = download(session, kind, buffers, None if figure is None else self.figures[figure])
        except Unfinished:
            return {"unfinished": True}, None
        except InputError as error:
            session.tell(error.notice, is_error=True)
            if not error.notice.code.startswith("figures."):
                session.tab = "summary"  # which points to any analysis that stands in the way
            return {"refused": True}, None
        if made.to_draw:
            wanted = {"kind": DRAWN_AS[kind], "dpi": session.options.dpi, "greyscale": session.options.greyscale}
            return {"draw": made.to_draw, "format": wanted}, None
        if kind == "json":
            session.mark_saved()
        return {"name": made.name}, made.data

    def restore(self, buffers: list[bytes], restore_state: dict[str, Any]) -> Reply:
        """Rebuilds the session in a new worker, from what the last screen handed to the page."""
        self.session = session = Session(language=restore_state["language"])

        def reopen() -> None:
            for kind, raw in (saved.loads(each.encode()) for each in restore_state["saved"]):
                if kind in CALCULATORS:
                    session.calculators[kind] = CALCULATORS[kind].options().changed(raw)
                else:
                    session.waiting = settings = Settings().changed(raw)
            if second := restore_state["validation_file"]:
                session.open_validation(File(settings.validate_on or "", buffers.pop(), second))
            if buffers:
                session.open(File(restore_state["name"], buffers[0], restore_state["file"]))
            elif restore_state["example"]:
                session.open_example(restore_state["example"], restore_state["example_design"])
            session.settings, session.waiting = settings, None
            session.view, session.tab = restore_state["view"], restore_state["tab"]
            session.tell(Notice("screen.restarted"))

        with session.step():
            reopen()
        session.undo, session.safe = Undo(), []
        return self._screen()

    def _apply(self, edit: Edit) -> None:
        try:
            if edit.name == "@find":
                self._reveal = go_to(self.session, edit.value)
            else:
                self.session.apply(edit)
        except InputError as error:
            self.session.tell(error.notice, is_error=True)

    def _after(self, step: Callable[[], None]) -> Reply:
        self.session.tell(None)
        with self.session.step():
            step()
        return self._screen()

    def _screen(self) -> Reply:
        session, reveal, self._reveal = self.session, self._reveal, []
        shown = screen(session)
        self.figures = shown.figures
        second, _ = session.validation_files.get(session.settings.validate_on or "", (None, None))
        kept = {"analysis": session.settings, **session.calculators}
        return {
            **shown._asdict(),
            "figures": self._drawings.of(shown.figures, session.options.figure_style),
            "place": place_of(session.view),
            "running": session.memo.progress is not None and not session.paused,
            "unsaved": session.has_unsaved_work,
            "travel": {"undo": bool(session.undo.past), "redo": bool(session.undo.future)},
            "reveal": reveal,
            "restore_state": {
                "language": session.language,
                "view": session.view,
                "tab": session.tab,
                "saved": [saved.dumps(options, kind) for kind, options in kept.items()],
                "name": session.file and session.file.name,
                "file": session.file and session.file.number,
                "validation_file": second and second.number,
                "example": session.example_language,
                "example_design": session.example_design,
            },
        }, None


_bridge = Bridge()
i18n.read_everything()  # now, so that the page's memory snapshot holds the sentences already parsed


def handle(request: str, buffers: list[bytes]) -> tuple[str, bytes | None]:
    asked = json.loads(request)
    try:
        value, buffer = getattr(_bridge, asked["op"])(buffers, **asked["args"])
    except ModuleNotFoundError as missing:
        return json.dumps({"needs": missing.name}), None
    except Exception:  # a fault of ours: the page says so in its own words, and keeps what the user had
        return json.dumps({"error": {"message": traceback.format_exc()}}), None
    return json.dumps({"value": value}), buffer
