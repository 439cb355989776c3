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
    # A right-to-left name would scramble the order of the terms around it, so then symbols stand for the names.
    names = [text for each in equation.coefficients for text in (labels[each.column], each.category or "")]
    has_symbols, meanings = any(name(text)[0].isolate == "rtl" for text in names), []
    for place, each in enumerate(equation.coefficients, start=1):
        label, symbol = labels[each.column], formula(f"X{place}")
        logit += formula(" − " if each.value < 0 else " + ") + numerals.number(abs(each.value), each.places)
        logit += formula(" × ") + (symbol if has_symbols else _variable(each, label))
        key = "combination.equation.quantity" if each.category is None else "combination.equation.indicator"
        meanings.append(words(key, symbol=symbol, column=label, category=each.category))
    measured = [
        words("combination.equation.unit", column=labels[column], unit=units[column])
        for column in equation.columns
        if units.get(column)
    ]
    named = words("combination.equation.risk_of_group", group=words.the_group("cases"), logit=logit)
    sentences = [named if words.group_names[0] else words("combination.equation.risk", logit=logit)]
    sentences += meanings * has_symbols
    sentences += [words("combination.equation.units", units=words.listing(measured))] * bool(measured)
    if not has_symbols and any(each.category for each in equation.coefficients):
        sentences.append(words("combination.equation.brackets"))
    return [Paragraph(join([*sentences, *notes]), "prose")]


def _variable(coefficient: Coefficient, label: str) -> Text:
    if coefficient.category is None:
        return name(label)
    return formula("[") + name(label) + formula(" = ") + name(coefficient.category) + formula("]")
