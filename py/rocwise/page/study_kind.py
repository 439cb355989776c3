"""The sidebar's choice of the kind of study, and the controls that each kind adds beneath the outcome."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from rocwise.analyses.common.phrases import cautions
from rocwise.data.examples import EXAMPLES
from rocwise.data.study.follow_up import unit_in
from rocwise.data.study.offers import design_offers
from rocwise.document.blocks import Button
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.form import Form, titled
from rocwise.page.views import readers
from rocwise.problems import InputError
from rocwise.settings.designs import Design


def _offers(form: Form) -> Iterator[ScreenBlock]:
    with suppress(InputError):  # the report's place says what is wrong
        yield from cautions(design_offers(form.table, form.settings), form.words)


def _follow_up(form: Form) -> Iterator[ScreenBlock]:
    settings = form.settings
    fitting = (each for each in form.table.columns if each.kind != "text" and each.name != settings.state)
    columns = [(each.name, titled(each)) for each in fitting]
    time = form.control("time", form.columns)
    blank = [("", form.words.plain("screen.choose"))] * (settings.time is None)
    others = [each for each in form.columns if each[0] == settings.time and each not in columns]
    yield Controls([time._replace(choices=[*blank, *columns, *others], help=() if settings.time else time.help)])
    if settings.time is not None:
        horizons = form.control("horizons")
        yield Controls([horizons._replace(help=()) if settings.horizons else horizons, *_unit(form, settings.time)])


def _unit(form: Form, time: str) -> Iterator[Control]:
    """Asked for only where the column's name does not give it."""
    if time in form.settings.units or not unit_in(dict(form.columns).get(time, "")):
        made = control(form.settings, form.words, "units", key=time)
        yield made._replace(label=form.words("survival.unit_label"), help=form.words("survival.unit_help"))


# A kind of study is offered in the page once it has an entry here.
KINDS: dict[Design, Callable[[Form], Iterable[ScreenBlock]]] = {
    "binary": _offers,
    "survival": _follow_up,
    "readers": readers.sidebar,
    "screening": lambda _: (),
}


def kind_control(form: Form) -> Control:
    made = control(form.session.view_state, form.words, "study_kind")
    return made._replace(value=form.session.kind, choices=[each for each in made.choices if each[0] in KINDS])


def kind_blocks(form: Form) -> Iterator[ScreenBlock]:
    session, kind = form.session, form.session.kind
    yield from KINDS[kind](form)
    is_defined = kind == form.settings.design and (kind != "screening" or form.settings.state is not None)
    is_another_example = session.example_language is not None and session.example_design != kind
    if kind in EXAMPLES and (not is_defined or is_another_example):
        yield Controls([Button(form.words("design.open_example"), {"@example": kind})])
