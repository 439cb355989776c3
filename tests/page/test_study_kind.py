import pytest

from rocwise.data.examples import EXAMPLES
from rocwise.i18n import Translator
from support.screens import Screens

COLUMNS = EXAMPLES["survival"].columns(Translator())


def opened(time="months"):
    rows = [[name.replace("months", time) for name in COLUMNS], *zip(*COLUMNS.values(), strict=True)]
    page = Screens().open("\n".join(",".join(str(cell or "") for cell in row) for row in rows))
    return page.edit("state", "status").edit("positive", "death").edit("role:alive", "negative").tick("peptide")


def test_taking_up_the_offer_leads_step_by_step_to_a_result():
    page = opened().edit("role:transplant", "excluded")
    assert 'name="horizons"' not in page.shown["sidebar"]
    page.answer("Analyse time to event").edit("role:transplant", "competing")
    assert page.state == "ready"
    page.answer("Use 12, 36, and 60 together")
    assert page.state == "done"
    assert 'value="12; 36; 60"' in page.shown["sidebar"]
    assert "Competing events" in page.text()


def test_a_chosen_kind_shows_no_binary_result_while_it_is_incomplete():
    page = opened("t").edit("role:transplant", "negative")
    binary = page.aucs
    page.edit("study_kind", "survival")
    assert (page.state, page.aucs) == ("ready", {})
    page.edit("time", "t").edit("horizons", "36", typed=True)
    assert "by time 36" in page.edit("@tab", "cutoffs").text()
    assert "by 36 months" in page.edit("units:t", "months", typed=True).text()
    assert page.edit("study_kind", "binary").edit("@tab", "summary").aucs == binary


def test_a_horizon_that_is_removed_no_longer_holds_the_cutoff():
    page = Screens().edit("@example", "survival").edit("@tab", "cutoffs").edit("cutoff_horizon", "12")
    assert "Horizon (12 months)" in page.text()
    assert "Horizon (48 months)" in page.edit("horizons", "24; 48", typed=True).text()


@pytest.mark.parametrize("language", ["en", "he"])
def test_every_tab_of_the_example(language):
    page = Screens().edit("@language", language).edit("@example", "survival")
    for tab, name in {"over_time": "auc_over_time", "cutoffs": "incidence-1", "compare": "comparisons"}.items():
        assert f'data-name="{name}"' in page.edit("@tab", tab).shown["report"]
    assert 'data-name="participants"' in page.edit("@tab", "data").shown["report"]
    assert page.edit("@tab", "report").state == "done"
