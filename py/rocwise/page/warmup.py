"""A throwaway analysis while the user looks for their file, so that the browser has compiled what theirs will run."""

import random
from collections.abc import Generator
from importlib import import_module

from rocwise.page.charts import on_screen
from rocwise.page.edits import Edit
from rocwise.page.history import File
from rocwise.page.screen import screen
from rocwise.page.session import Session

_ROWS, _REPEATS = 300, 100
_IMPORTED_WHEN_USED = ("rocwise.data.readers.spss", "rocwise.export.docx")


def warm_up() -> Generator[str | None, None, None]:
    """Yields after each step, so that the user never waits for more than one; last of all, a chart to draw."""
    uniform = random.Random(0).random
    rows = "".join(f"{row % 2},{uniform() + row % 2 / 2:.6f},{row % 7 + row % 2}\n" for row in range(_ROWS))
    session = Session()
    session.open(File("", f"state,first,second\n{rows * _REPEATS}".encode()))
    for edit in (Edit("state", "state"), Edit("marker", True, "first"), Edit("marker", True, "second")):
        yield None
        session.apply(edit)
        shown = screen(session)
    yield None
    timed = Session()
    timed.open_example("en", "survival")
    screen(timed)
    for module in _IMPORTED_WHEN_USED:
        yield None
        import_module(module)
    yield on_screen(shown.figures[0].chart, session.options.figure_style)
