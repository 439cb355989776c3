"""A model's equation, written out for a paper."""

from collections.abc import Mapping

from rocwise.analyses.combination.equation import Coefficient, Equation
from rocwise.document import numerals
from rocwise.document.blocks import Block, Paragraph
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator


def equation_blocks(
    equation: Equation, labels: Mapping[str, str], units: Mapping[str, str], notes: list[Text], words: Translator
) -> list[Block]:
    """`labels` and `units` are by column, and `notes` say how other terms than quantities were coded."""
    logit = formula("logit = ") + numerals.number(equation.intercept, 3)
    for each in equation.coefficients:
        logit += formula(" − " if each.value < 0 else " + ") + numerals.number(abs(each.value), each.places)
        logit += formula(" × ") + _variable(each, labels[each.column])
    measured = [
        words("combination.equation.unit", column=labels[column], unit=units[column])
        for column in equation.columns
        if units.get(column)
    ]
    named = words("combination.equation.risk_of_group", group=words.the_group("cases"), logit=logit)
    sentences = [named if words.group_names[0] else words("combination.equation.risk", logit=logit)]
    sentences += [words("combination.equation.units", units=words.listing(measured))] * bool(measured)
    sentences += [words("combination.equation.brackets")] * any(each.category for each in equation.coefficients)
    return [Paragraph(join([*sentences, *notes]), "prose")]


def _variable(coefficient: Coefficient, label: str) -> Text:
    if coefficient.category is None:
        return _in_formula(label)
    return formula("[") + _in_formula(label) + formula(" = ") + _in_formula(coefficient.category) + formula("]")


def _in_formula(text: str) -> Text:
    """A mark after a Hebrew name keeps it from drawing the next sign and number into its own direction."""
    (run,) = name(text)
    return formula(run.text + "\u200e" * (run.isolate == "rtl"))
