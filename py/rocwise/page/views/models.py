"""The Models tab: choosing covariates, and opening a validation cohort."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rocwise.analyses import added_value, adjusted, combination, training_validation
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import MAX_CATEGORIES
from rocwise.data.study.cohort import cohort_settings
from rocwise.document.blocks import Button, Group, Paragraph
from rocwise.document.text import name
from rocwise.i18n import Translator
from rocwise.memo import Unfinished
from rocwise.page.blocks import Command, Control, Controls, ScreenBlock
from rocwise.page.controls import Choices, column_chooser, control
from rocwise.page.form import Form, titled
from rocwise.page.views.viewing import Viewing, as_reported
from rocwise.problems import InputError
from rocwise.settings import Settings
from rocwise.settings.validation import ABOUT_THE_VALIDATION_FILE


def combined_model(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis, words = viewing.analysis, viewing.interface
    settings = analysis.settings
    if settings.frozen is None:
        markers = control(settings, words, "combine", [(marker.name, marker.label) for marker in analysis.markers])
        covariates = _chooser(
            viewing, "combine", [each for each in _usable(viewing) if each[0] not in settings.markers]
        )
        named = [each._replace(label=words("combination.page.covariates"), help=()) for each in covariates[:1]]
        yield Controls([markers._replace(label=words("combination.page.markers"), help=()), *named, *covariates[1:]])
        yield from _types(viewing, settings.combine)
        yield from as_reported(combination.SECTION, viewing)
    if settings.combine:
        yield Controls([Command(words("combination.download"), export="predictions")])


def added_to_base(viewing: Viewing) -> Iterator[ScreenBlock]:
    settings = viewing.analysis.settings
    threshold = [control(settings, viewing.interface, "treat_at")] * settings.uses("treat_at")
    yield Controls([*_chooser(viewing, "base", _usable(viewing)), *threshold])
    yield from _types(viewing, settings.base)
    yield from as_reported(added_value.SECTION, viewing)


def adjusted_curves(viewing: Viewing) -> Iterator[ScreenBlock]:
    yield Controls(_chooser(viewing, "covariates", _usable(viewing)))
    yield from _types(viewing, viewing.analysis.settings.covariates)
    try:
        yield from as_reported(adjusted.SECTION, viewing)
    except Unfinished:  # the curves need not wait for their intervals
        yield from adjusted.SECTION.blocks(adjusted.results.adjusted_curves(viewing.analysis, None), viewing.words)
        raise


def _usable(viewing: Viewing) -> Choices:
    """The columns that could be covariates, with the markers last."""
    analysis = viewing.analysis
    settings, study = analysis.settings, analysis.study
    taken = (study.options.state, study.weight, settings.cluster, settings.split, settings.filter)

    def could_be(column: Column) -> bool:
        is_free_text = column.kind == "text" and len(column.texts) > MAX_CATEGORIES
        return column.name not in taken and not column.is_date and not is_free_text

    columns = sorted(filter(could_be, study.table.columns), key=lambda column: column.name in settings.markers)
    return [(column.name, analysis.label(column)) for column in columns]


def _chooser(viewing: Viewing, setting: str, choices: Choices) -> list[Control]:
    return column_chooser(viewing.analysis.settings, viewing.interface, setting, choices, most_to_tick=16)


def _types(viewing: Viewing, columns: Sequence[str]) -> Iterator[ScreenBlock]:
    analysis, words, made = viewing.analysis, viewing.interface, []
    for covariate in filter(None, map(analysis.study.covariate, columns)):
        label = name(analysis.label(covariate.scores.column))
        kind = control(analysis.settings, words, "covariate_types", key=covariate.name)
        value = "categorical" if covariate.categories else "numeric"
        made.append(kind._replace(label=label, value=value, choices=kind.choices[1:], help=()))
        if covariate.categories:
            names = control(analysis.settings, words, "category_names", key=covariate.name)
            made.append(names._replace(label=words("settings.for_marker", setting=names.label, marker=label)))
    if made:
        yield Group([Controls(made)], "fold", words("combination.page.types"))


def covariates_in_the_way(form: Form) -> list[Control]:
    """A covariate can stop the whole study, and then the Models tab cannot be opened to take it out."""
    chosen = ((role, getattr(form.settings, role)) for role in ("combine", "base", "covariates"))
    return [form.control(role, [(each, each) for each in columns]) for role, columns in chosen if columns]


def external_validation(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis, words = viewing.analysis, viewing.interface
    settings = analysis.settings
    if settings.frozen is not None:
        yield Paragraph(words("cohorts.page.frozen"), "note")
    elif settings.validate_on is not None:
        close = Button(words("cohorts.page.close", file=settings.validate_on), dict.fromkeys(ABOUT_THE_VALIDATION_FILE))
        forget = Button(words("cohorts.page.forget"), {"validation_settings": None})
        another = Command(words("cohorts.page.replace"), command="choose-validation")
        yield Controls([another, close, *[forget] * bool(settings.validation_settings)])
        yield from _second_files_columns(viewing)
    elif settings.split is None:
        yield Controls([Command(words("cohorts.page.open"), command="choose-validation")])
    yield from as_reported(training_validation.EXTERNAL, viewing)


def freezing(viewing: Viewing) -> Iterator[ScreenBlock]:
    if viewing.analysis.settings.frozen is None:
        yield Controls([Command(viewing.interface("cohorts.page.freeze"), export="frozen")])


def _second_files_columns(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis, words = viewing.analysis, viewing.interface
    if analysis.validation_data is not None:
        with suppress(InputError):  # the section says why the file cannot be read
            own = cohort_settings(analysis.study, analysis.settings)
            matching = _matching(analysis.validation_data.table(own), own, words)
            yield Group([matching], "fold", words("cohorts.page.columns"))


def frozen_columns(form: Form) -> Iterator[ScreenBlock]:
    if form.settings.frozen is not None and (table := form.session.unmatched_table) is not None:
        yield _matching(table, form.settings, form.words)


def _matching(table: Dataset, settings: Settings, words: Translator) -> Controls:
    """For each column that the development study used, the one that stands for it here."""
    choices, made = [(column.name, titled(column)) for column in table.columns], []
    for wanted in settings.file_columns:
        own = table.own_name(settings.validation_columns.get(wanted, wanted))
        absent = [("", words.plain("cohorts.page.absent"))] * (own not in dict(choices))
        made.append(
            Control(f"validation_columns:{wanted}", "choice", name(wanted), "" if absent else own, [*absent, *choices])
        )
    return Controls(made)
