"""A setting that would do nothing is refused by name."""

from dataclasses import dataclass

import pytest

from rocwise.problems import InputError
from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import PROPORTION, TEXT, choice, many
from rocwise.settings.options import Options, option


@dataclass(frozen=True, kw_only=True)
class Made(Options):
    rule: str = option("a", choice("a", "b", "c"), "settings")
    include: tuple[str, ...] = option((), many(TEXT), "settings")
    fixed: float | None = option(None, PROPORTION, "settings")
    low_limit: float = option(
        0.9, PROPORTION, "settings", needs=[{"rule": ("b", "c")}, {"include": "zone"}], unless=[{"fixed": GIVEN}]
    )


@pytest.mark.parametrize("value", [0.8, 0.9])
def test_a_setting_alone_is_refused_even_at_its_default(value):
    with pytest.raises(InputError, match=r"low_limit \(--low-limit\).*rule='b'\|'c' \(--rule b\|c\); include='zone'"):
        Made().told({"low_limit": value})


@pytest.mark.parametrize("other", [{"rule": "c"}, {"include": ["more", "zone"]}])
def test_any_of_its_needs_will_do(other):
    assert Made().told({"low_limit": 0.8, **other}).low_limit == 0.8
    assert Made().changed(other).told({"low_limit": 0.8}).low_limit == 0.8


def test_a_setting_is_refused_beside_one_that_overrules_it():
    with pytest.raises(InputError, match=r"beside fixed \(--fixed\)"):
        Made().told({"low_limit": 0.8, "rule": "b", "fixed": 0.5})


def test_a_blank_or_left_over_value_is_not_refused():
    assert Made().told({"low_limit": None}) == Made()
    assert not Made().changed({"low_limit": 0.8}).told({"language": "he"}).uses("low_limit")


def test_on_screen_every_section_counts_as_included():
    assert Made().uses("low_limit", all_included=True)
