"""A number is spelled the same way in a cell, a setting and a typed point."""

import pytest

from rocwise.data.readers import from_columns
from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.kinds import read_number
from rocwise.spelling import read_exact

LABEL = Phrase("settings.options.thresholds.label")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.4", 0.4),
        (",4", 0.4),
        ("40%", 0.4),
        ("40 %", 0.4),
        ("−4e-1", -0.4),
        ("1 234,5", 1234.5),
        ("４", 4),
        ("+4.", 4),
    ],
)
def test_one_grammar(typed, value):
    (cell,) = from_columns({"x": [typed]})["x"].cells()
    assert (cell, read_number(typed, LABEL), float(read_exact(typed))) == (value, value, value)


@pytest.mark.parametrize("typed", ["1_000", "0x10", "4..0", "four", "%"])
def test_what_is_a_number_nowhere(typed):
    assert (from_columns({"x": [typed]})["x"].cells(), read_exact(typed)) == ([typed], None)
    with pytest.raises(InputError):
        read_number(typed, LABEL)
