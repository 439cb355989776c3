"""Filters and computed columns built from lists, through the page's session."""

import html
import re

import numpy as np
import pytest

from rocwise import InputError
from rocwise.page.edits import Edit
from rocwise.page.history import File
from rocwise.page.screen import screen
from rocwise.page.session import Session
from rocwise.page.views.panels import tabs_of

RANDOM = np.random.RandomState(3)
AGE, SITE = RANDOM.randint(20, 90, 200), RANDOM.choice(["north", "south", "St Mary's"], 200)
HBA1C, LYMPH = RANDOM.normal(6.3, 1, 200).round(2), RANDOM.randint(0, 40, 200) / 10


def opened(*edits):
    rows = zip(AGE, SITE, HBA1C, LYMPH, (HBA1C + RANDOM.normal(size=200)).round(1), strict=True)
    lines = [",".join(map(str, (*row, place % 2))) for place, row in enumerate(rows)]
    session = Session()
    session.open(File("study.csv", "\n".join(["age,site,hba1c,lymph count,glucose,y", *lines]).encode()))
    return applied(session, Edit("marker", True, "glucose"), Edit("bootstrap", "0"), *edits)


def applied(session, *edits):
    for edit in edits:
        session.apply(edit)
    return session


def said(session):
    shown = screen(session)
    while session.memo.progress is not None:
        session.memo.advance(10)
        shown = screen(session)
    return html.unescape(re.sub(r"<[^>]*>", "", shown.alert + shown.report))


def drafted(**fields):
    return [Edit(f"draft:{key}", value) for key, value in fields.items()]


ON_DATA = Edit("state", "y"), Edit("direction:glucose", "high"), Edit("@tab", "data")


def test_a_filter_is_built_a_condition_at_a_time_with_a_count():
    session = opened(*ON_DATA, *drafted(column="age", sign=">", value="50"))
    assert f"{np.sum(AGE > 50)} of 200 rows remain" in said(session)
    ticks = (Edit("draft_values", True, site) for site in ("north", "St Mary's"))
    applied(session, Edit("@build", "where"), *drafted(column="site"), *ticks, Edit("@build", "where"))
    kept = np.sum((AGE > 50) & (SITE != "south"))
    assert session.settings.where == "age > 50 and site in ('north', 'St Mary''s')"
    assert f"keeps {kept} of 200 rows" in said(session)
    assert session.analysis().study.excluded == 200 - kept


def test_a_condition_joins_a_typed_alternative_in_brackets():
    session = opened(*ON_DATA, Edit("where", "age < 30 or age > 60", typed=True))
    applied(session, *drafted(column="hba1c", value="5,5"), Edit("@build", "where"))
    assert session.settings.where == "(age < 30 or age > 60) and hba1c >= 5.5"


def test_a_mistyped_filter_stays_in_its_field_and_changes_nothing():
    session = opened(*ON_DATA, Edit("where", "age > 50", typed=True), Edit("where", "agee > 50", typed=True))
    assert session.settings.where == "age > 50"
    assert "▸agee > 50" in said(session)


@pytest.mark.parametrize(
    ("fields", "name", "expected"),
    [
        ({"kind": "difference", "first": "age", "second": "lymph count"}, "age − lymph count", AGE - LYMPH),
        ({"kind": "logarithm", "first": "age", "name": "log age"}, "log age", np.log(AGE)),
        ({"kind": "threshold", "first": "age", "threshold": "65", "threshold_sign": "<"}, "age < 65", AGE < 65),
        ({"kind": "bands", "first": "age", "cuts": "65, 50"}, "age group", np.digitize(AGE, [50, 65]) + 1),
        ({"kind": "formula", "formula": "age^2"}, "age^2", AGE**2),
        ({"kind": "sum"}, "age + hba1c", AGE + HBA1C),
    ],
)
def test_each_kind_of_computed_column(fields, name, expected):
    session = opened(*ON_DATA, *drafted(**fields), Edit("draft_items", ["age", "hba1c"]))
    assert "Rows" in said(session).partition("Add the column")[2][:10]
    np.testing.assert_allclose(applied(session, Edit("@build", "computed")).shown_table()[name].numbers, expected)
    assert f'name="marker" value="{html.escape(name)}"' in screen(session).sidebar


def test_removing_a_computed_column_takes_its_roles_with_it():
    session = opened(*ON_DATA, *drafted(kind="ratio", first="age", second="lymph count", name="r"))
    assert f"division by zero: {np.sum(LYMPH == 0)}" in said(session)
    applied(session, Edit("@build", "computed"), Edit("marker", True, "r"), Edit("computed:r", None))
    assert (list(session.settings.markers), screen(session).state) == (["glucose"], "done")


def test_an_unfinished_draft_is_not_taken():
    with pytest.raises(InputError, match="Fill in"):
        opened(*ON_DATA, *drafted(kind="ratio", first="age"), Edit("@build", "computed"))


def test_a_continuous_outcome_is_offered_a_threshold():
    session = opened(Edit("state", "hba1c"), *drafted(outcome="6.5"))
    assert f"Yes (n = {np.sum(HBA1C >= 6.5)})" in said(session)
    assert "Split at the median" in said(session)
    assert applied(session, Edit("@build", "state")).analysis().study.sample.cases == np.sum(HBA1C >= 6.5)


def test_a_continuous_subgroup_is_offered_bands():
    session = opened(*ON_DATA, Edit("group", "age"), Edit("@tab", "subgroups"))
    assert "Three bands, at the tertiles" in said(session)
    applied(session, *drafted(subgroups="40; 65"), Edit("@build", "group"))
    assert "40–<65" in said(session)


def test_each_marker_on_its_own_rows_is_one_click_from_its_card_and_every_tab_still_draws():
    session = opened(Edit("computed:r", "hba1c / `lymph count`"), Edit("marker", True, "r"), *ON_DATA[:2])
    assert "Measured in 200." in said(session)
    assert "per_marker" in screen(session).report
    applied(session, Edit("missing_rows", "per_marker"))
    assert "n = 200" in said(session)
    for tab in tabs_of("binary"):
        assert screen(applied(session, Edit("@tab", tab))).state == "done"
