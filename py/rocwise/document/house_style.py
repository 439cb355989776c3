"""How a family of journals writes the numbers whose form differs between journals."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from rocwise.document import numerals
from rocwise.document.text import Text


@dataclass(frozen=True)
class HouseStyle:
    def proportion(self, value: float, places: int = 3) -> Text:
        """A value that cannot pass 1, such as an AUC or a sensitivity."""
        return numerals.without_leading_zero(value, places)

    def interval(
        self, ends: tuple[float, float], places: int = 3, form: Callable[[float, int], Text] | None = None
    ) -> Text:
        """`form` writes each end, by default as a proportion."""
        (low,), (high,) = ((form or self.proportion)(end, places) for end in ends)
        text = numerals.UNDEFINED if any(map(math.isnan, ends)) else f"[{low.text}, {high.text}]"
        return (low._replace(text=text, values=low.values + high.values),)

    def p_value(self, value: float) -> Text:
        if value < 0.001:
            return numerals.number_run("< .001", value, '[<0.001]"< .001";.000')
        return numerals.number_run("> .999", value, ".000") if value >= 0.9995 else self.proportion(value)

    def p_equation(self, value: float) -> Text:
        return numerals.equation("p", self.p_value(value))


APA = HouseStyle()
