"""The part of the SPSS syntax that gives `is_case` and a variable for each marker, on the analysed rows only."""

from collections.abc import Iterator

import numpy as np

from rocwise.data.dataset import Column
from rocwise.data.readers.numbers import MISSING
from rocwise.data.study import Study
from rocwise.export.scripts import spss_formulas, spss_reading
from rocwise.export.scripts.recipe import Joining, Recipe, Variable, check_size, digits, finite_scores
from rocwise.export.scripts.remarks import joined
from rocwise.export.scripts.spss_reading import cell, number
from rocwise.export.scripts.spss_text import comment, listed, string
from rocwise.i18n import Translator


def from_file(recipe: Recipe, names: list[str], words: Translator) -> Iterator[str]:
    yield from spss_reading.opening(recipe, words)
    yield from _preparation(recipe, words)
    if recipe.state is None:
        yield from _stacked(recipe.markers[0], names[0], words)
    else:
        yield _variable("is_case", recipe.state, "script.state", words)
        for name, marker in zip(names, recipe.markers, strict=True):
            yield _variable(name, marker, "script.marker", words)
    required = {f"required{place}": variable for place, variable in enumerate(recipe.required, start=1)}
    yield from (_variable(name, variable, "script.required", words) for name, variable in required.items())
    if recipe.joining is not None:
        about, joining = comment(joined(recipe.joining.way, words)), recipe.joining
        yield f"{about}\n{spss_formulas.joining(['is_case', *names, *required], _subject(joining), joining.way)}"
    yield from (f"IF (MISSING({name})) is_case = $SYSMIS." for name in required)
    if recipe.weight is not None:
        yield _variable("frequency", recipe.weight, "script.weight", words) + "\nSELECT IF (frequency > 0)."
    rule, is_kept = "script.listwise", f"NMISS({listed(['is_case', *names], ', ')}) = 0"
    if recipe.has_own_rows:
        rule, is_kept = "script.own_rows", f"NOT MISSING(is_case) AND NVALID({listed(names, ', ')}) > 0"
    yield f"{comment(words(rule))}\nSELECT IF ({is_kept}).\nEXECUTE."
    if recipe.weight is not None:
        yield "WEIGHT BY frequency."


def _subject(joining: Joining) -> str:
    return cell(joining.identifiers) if joining.identifiers.texts else number(joining.identifiers)


def _preparation(recipe: Recipe, words: Translator) -> Iterator[str]:
    """Works out the computed columns, and then drops the rows that are not selected."""
    tests = []
    if (joining := recipe.joining) is not None:
        remark = comment(words("script.subject", column=joining.identifiers.name))
        yield f"{remark}\nCOMPUTE held_row = $CASENUM.\nSORT CASES BY {_subject(joining)} held_row."
    for target, typed, inputs, tree, is_strict in recipe.formulas:
        for place, variable in enumerate(inputs, start=1):
            yield _variable(f"input{place}", variable, "script.input", words)
            if recipe.joining is not None and recipe.is_filled(variable):
                yield spss_formulas.filling(f"input{place}", _subject(recipe.joining))
        if target is None:
            about, name, tests = words("script.where", condition=typed), "selected", ["selected = 1"]
        else:
            about, name = words("script.computed", column=target.name, formula=typed), number(target)
        yield f"{comment(about)}\n{spss_formulas.Calculation(name, tree, is_strict=is_strict).commands}"
    yield from (f"SELECT IF ({test})." for test in tests)
    for variable in recipe.joining.required if recipe.joining else ():
        yield _variable("required", variable, "script.required", words) + "\nSELECT IF (NOT MISSING(required))."


def _variable(name: str, variable: Variable, key: str, words: Translator) -> str:
    (column,) = variable.columns
    about = [words(key, column=column.name)]
    about += [words("script.empty_is_negative")] * (variable.others == "zero")
    return "\n".join([comment(*about), *_commands(name, variable, column)])


def _commands(name: str, variable: Variable, column: Column) -> Iterator[str]:
    start = {"number": number(column), "missing": "$SYSMIS", "zero": "0", "filled": "1"}
    yield f"COMPUTE {name} = {start[variable.others]}."
    if variable.others == "filled":
        yield f"IF (ANY(LOWER({cell(column)}), {listed(map(string, MISSING), ', ')})) {name} = $SYSMIS."
    for numbers, texts, score in variable.recodes:
        result = f"{name} = {'$SYSMIS' if score is None else digits(score)}"
        if numbers:
            yield f"IF (ANY({number(column)}, {listed(map(digits, numbers), ', ')})) {result}."
        if texts and column.texts:
            yield f"IF (ANY({cell(column)}, {listed(map(string, texts), ', ')})) {result}."
    for side, bound, tied in variable.ties:
        yield f"IF ({name} {side} {digits(bound)}) {name} = {digits(tied)}."


def _stacked(variable: Variable, name: str, words: Translator) -> Iterator[str]:
    cases, controls = variable.columns
    yield "\n".join([*_commands("group1", variable, cases), *_commands("group0", variable, controls)])
    # PSPP has no VARSTOCASES, so a copy of the data supplies the controls.
    yield (
        f"{comment(words('script.stacked'))}\n"
        "DATASET NAME by_group.\nDATASET COPY controls.\nDATASET ACTIVATE controls.\n"
        f"COMPUTE is_case = 0.\nCOMPUTE {name} = group0.\nEXECUTE.\nDATASET ACTIVATE by_group.\n"
        f"COMPUTE is_case = 1.\nCOMPUTE {name} = group1.\nEXECUTE.\n"
        "ADD FILES /FILE=* /FILE=controls.\nEXECUTE.\nDATASET CLOSE controls."
    )


def held(study: Study, names: list[str]) -> Iterator[str]:
    """How many cases and controls have each score: all that ROC needs, and no one's row."""
    check_size(4 * sum(len(marker.curve.scores) for marker in study.markers))
    rows = [
        f"{place} {is_case} {digits(score)} {count}"
        for place, marker in enumerate(study.markers, start=1)
        for is_case, passed in ((1, marker.curve.tp), (0, marker.curve.fp))
        for score, count in zip(finite_scores(marker), np.diff(passed).tolist(), strict=True)
        if count
    ]
    declared = "DATA LIST LIST /held_marker (F8.0) is_case (F1.0) held_score (COMMA40.0) frequency (F12.0)."
    yield "\n".join([declared, "BEGIN DATA", *rows, "END DATA."])
    by_marker = (f"IF (held_marker = {place}) {name} = held_score." for place, name in enumerate(names, start=1))
    yield "\n".join([*by_marker, "WEIGHT BY frequency.", "EXECUTE."])
