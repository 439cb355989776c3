"""How a family of journals writes numbers, intervals and citations. A style is data: no analysis asks which it is."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from rocwise.document import numerals
from rocwise.document.text import Run, Text, formula, plain

Form: TypeAlias = Callable[[float, int], Text]

_BARE_POINT = re.compile(r"(?<![\w.)\]])\.(?=\d)")


@dataclass(frozen=True)
class HouseStyle:
    """The defaults are APA's."""

    leading_zero: bool = False
    rates_in_percent: bool = False  # and with their counts
    p_symbol: str = "p"
    table_places: int = 3
    sentence_places: int = 2
    is_precision_fixed: bool = False  # by the user, so that no sentence takes a further place
    interval_form: str = "[{}, {}]"
    signed_interval_form: str = "[{}, {}]"  # where an end is negative, and a dash would read as a minus
    signed_span_form: str = "{} to {}"
    interval_in_parentheses: bool = False
    numbered_references: bool = False
    run_in_captions: bool = False  # "Table 1. Title" on one line, and a figure's caption below it
    most_markers_in_full: int = 3  # up to this many, the results give each marker a paragraph of its own
    quotes_test_statistics: bool = True  # such as z, beside a p value in a sentence

    def proportion(self, value: float, places: int | None = None) -> Text:
        """A value that cannot pass 1 and is never a percentage, such as an AUC."""
        form = numerals.number if self.leading_zero else numerals.without_leading_zero
        return form(value, self.table_places if places is None else places)

    @property
    def fine_places(self) -> int:
        return max(self.table_places, 3)

    def fine(self, value: float) -> Text:
        """A small value, such as a standard error, a difference of AUCs or a Brier score."""
        return self.proportion(value, self.fine_places)

    def rate(self, value: float, places: int | None = None) -> Text:
        """A share of people, such as a sensitivity. `places` is for styles that write it as a proportion."""
        if not self.rates_in_percent:
            return self.proportion(value, places)
        is_near_miss = 0 < min(abs(value), abs(1 - value)) < 0.0005
        return numerals.percent(value, 2 if is_near_miss else 1)

    def round_rate(self, value: float) -> Text:
        """A rate on a grid of hundredths: ".25" or "25%"."""
        return numerals.percent(value, 0) if self.rates_in_percent else self.proportion(value, 2)

    def counted_rate(self, value: float, counts: tuple[float, float] | None, places: int | None = None) -> Text:
        """Such as "76.6% (72/94)", or ".77" in a style that gives no counts."""
        if counts is None or not self.rates_in_percent or math.isnan(value):
            return self.rate(value, places)
        return self.rate(value) + formula(" (") + numerals.fraction(*counts) + formula(")")

    def rate_difference(self, value: float, places: int | None = None) -> Text:
        """Between two rates; in percentage points, without a sign for them, where rates are percentages."""
        return numerals.percentage_points(value) if self.rates_in_percent else self.proportion(value, places)

    def tick(self, value: float, places: int = 1) -> str:
        """On an axis of proportions."""
        return self.proportion(value, places)[0].text

    def interval(self, ends: tuple[float, float], places: int | None = None, form: Form | None = None) -> Text:
        """Such as "[.79, .91]" or "0.79–0.91". `form` writes each end, by default as a proportion."""
        shown = self.table_places if places is None else places
        (low,), (high,) = ((form or self.proportion)(end, shown) for end in ends)
        template = self.signed_interval_form if "−" in low.text + high.text else self.interval_form
        text = numerals.UNDEFINED if any(map(math.isnan, ends)) else template.format(low.text, high.text)
        return (low._replace(text=text, values=low.values + high.values),)

    def span(self, low: Text, high: Text) -> Text:
        """Such as "47–61" or "−2 to 3", for a range that is not a confidence interval."""
        ends = [plain(end) for end in (low, high)]
        if not all(len(end) == 1 and end[0].values for end in (low, high)):  # a level, or "< 0.05"
            return (*low, Run(" – "), *high)
        template = self.signed_span_form if "−" in "".join(ends) else "{}–{}"
        return (low[0]._replace(text=template.format(*ends), values=low[0].values + high[0].values),)

    def cell(self, value: Text, interval: Text) -> Text:
        """Such as ".85 [.79, .91]" or "0.85 (0.79–0.91)", for a table."""
        if not self.interval_in_parentheses:
            return value + formula(" ") + interval
        opening, closing = "[]" if value[-1].text == ")" else "()"
        return value + formula(" ") + formula(opening) + interval + formula(closing)

    def head(self, measure: Text, label: Text) -> Text:
        """Such as "AUC [95% CI]" or "AUC (95% CI)", above such cells."""
        opening, closing = "()" if self.interval_in_parentheses else "[]"
        return (*measure, Run(f" {opening}"), *label, Run(closing))

    def labelled(self, label: Text, interval: Text) -> Text:
        """Such as "95% CI [.79, .91]" or "95% CI, 0.79–0.91"."""
        return (*label, Run(", " if self.interval_in_parentheses else " "), *interval)

    def quoted(self, value: Text, labelled: Text) -> Text:
        """Such as ".85, 95% CI [.79, .91]" or "0.85 (95% CI, 0.79–0.91)", for a sentence."""
        if not self.interval_in_parentheses:
            return (*value, Run(", "), *labelled)
        if [run.text for run in value[-1:]] == [")"] and len(value) > 3:  # the counts share the parentheses
            rate, _, *counts, _ = value
            return (rate, Run(" ("), *counts, Run("; "), *labelled, Run(")"))
        return (*value, Run(" ("), *labelled, Run(")"))

    def tested(self, quoted: Text, test: Text) -> Text:
        """Such as ".85, 95% CI [.79, .91], p < .001" or "0.85 (95% CI, 0.79–0.91; P < 0.001)"."""
        if not self.interval_in_parentheses:
            return (*quoted, Run(", "), *test)
        opened = (*quoted[:-1], Run("; ")) if quoted[-1].text == ")" else (*quoted, Run(" ("))
        return (*opened, *test, Run(")"))

    def quoted_places(self, *estimates: tuple[float, tuple[float, float]]) -> int:
        """The places for all the estimates of one sentence, so that its precision is even.

        It takes a third where two would turn a near miss into 0 or 1, or hide an interval's width.
        """
        needs_more = any(
            high - low < 0.02 or any(0 < abs(each) < 0.005 or 0.995 <= each < 1 for each in (value, low, high))
            for value, (low, high) in estimates
        )
        return max(self.sentence_places, 3) if needs_more and not self.is_precision_fixed else self.sentence_places

    @property
    def p_head(self) -> Text:
        return formula(self.p_symbol, italic=True)

    def p_value(self, value: float) -> Text:
        zero = "0" * self.leading_zero
        if value < 0.001:
            return numerals.number_run(f"< {zero}.001", value, f'[<0.001]"< {zero}.001";{zero}.000')
        if value >= 0.9995:
            return numerals.number_run(f"> {zero}.999", value, f"{zero}.000")
        return self.proportion(value, 3)

    def p_equation(self, value: float) -> Text:
        return numerals.equation(self.p_symbol, self.p_value(value))

    def restyled(self, run: Run) -> Run:
        """A piece of a catalogue's sentence, which is written with APA's *p* and .5."""
        if run.italic and run.text == "p":
            return run._replace(text=self.p_symbol)
        return run._replace(text=_BARE_POINT.sub("0.", run.text)) if self.leading_zero and "." in run.text else run


APA = HouseStyle()
MEDICAL = HouseStyle(
    leading_zero=True,
    rates_in_percent=True,
    p_symbol="P",
    table_places=2,
    interval_form="{}–{}",
    signed_interval_form="{} to {}",
    interval_in_parentheses=True,
    numbered_references=True,
    run_in_captions=True,
    most_markers_in_full=0,
    quotes_test_statistics=False,
)
STYLES = {"apa": APA, "medical": MEDICAL}


def house_style(name: str, decimals: int | None = None, language: str = "en") -> HouseStyle:
    style = STYLES[name]
    if language != "en":  # an interval is one left-to-right run, which cannot hold a Hebrew word
        signed = style.signed_interval_form.replace(" to ", ", ")
        style = replace(style, signed_interval_form=signed, signed_span_form="{}, {}")
    if decimals is None:
        return style
    return replace(style, table_places=decimals, sentence_places=decimals, is_precision_fixed=True)
