"""The search box, the list of markers, and Explain."""

import re

import pytest

from rocwise.i18n import Translator
from rocwise.page.edits import ONLY_ANSWERS
from rocwise.page.search import search
from rocwise.page.views.panels import TABS, Panel, anchor_of, every_panel
from rocwise.settings import Settings
from rocwise.settings.answers import ANSWERED_BY
from rocwise.settings.options import options_of
from support.screens import Screens


@pytest.fixture(scope="module")
def example():
    return Screens().ask("example").edit("bootstrap", 0)


@pytest.mark.parametrize(
    ("query", "target"),
    [
        ("McNemar's", "panel:mcnemar"),
        ("delong", "panel:comparison"),
        ("דלונג", "panel:comparison"),
        ("pAUC", "panel:partial"),
        ("noninferiority", "panel:margin"),
        ("prevalence", "setting:prevalence"),
        ("שכיחות", "setting:prevalence"),
        ("youden", "panel:cutoff"),
        ("optimal cut off", "panel:cutoff"),
        ("gray zone", "panel:grey_zone"),
        ("DCA", "panel:decision"),
        ("Brier", "panel:calibration"),
        ("sample size", "view:plan"),
        ("word", "export:docx"),
        ("gold standard", "setting:state"),
    ],
)
def test_standard_names_come_first_in_either_language(query, target):
    assert [search(query, Translator(language))[0].target for language in ("en", "he")] == [target, target]


def test_every_panel_is_found_by_its_heading_and_then_shown(example):
    words = Translator()
    for panel in every_panel():
        target = f"panel:{panel.name}"
        assert target in [each.target for each in search(words.plain(f"{panel.name}.heading"), words)]
        if isinstance(panel, Panel) and "binary" in panel.designs:
            assert f'id="{anchor_of(panel.name)}"' in example.edit("@find", target).shown["report"]


def test_every_setting_leads_somewhere_or_says_why_not(example):
    for setting in options_of(Settings).keys() - set(ONLY_ANSWERS):
        shown = example.edit("@find", f"setting:{setting}").shown
        starts = [each.strip("[]").replace("^", "") for each in shown["reveal"]]
        starts = [start.replace("'{\"", '"{&#34;').rstrip("'") for start in starts]
        is_there = any(start.rstrip('"') in shown["sidebar"] + shown["report"] for start in starts)
        assert is_there or shown["alert"], setting


def test_a_search_without_data_says_what_it_needs():
    assert "Open a file" in Screens().edit("@find", "panel:mcnemar").text("alert")


def test_a_caution_that_asks_for_a_setting_leads_to_it(example):
    assert all(setting in options_of(Settings) and Translator().entry(code) for code, setting in ANSWERED_BY.items())
    example.edit("@tab", "models").press("precision.own_prevalence")
    assert 'name="prevalence"' in example.shown["report"]


@pytest.mark.parametrize("language", ["en", "he"])
def test_every_titled_table_and_figure_can_be_explained(language):
    page, topics = Screens().edit("@language", language).ask("example").edit("bootstrap", 20), set()
    for tab in TABS:
        report = page.edit("@tab", tab).finish().shown["report"]
        topics |= set(re.findall('data-explain="(.*?)"', report))
        titled = [each for each in re.findall("<figure.*?</figure>", report, re.DOTALL) if "<figcaption" in each]
        assert [each[:80] for each in titled if "data-explain" not in each] == []
    for topic in (*topics, *(panel.name for panel in every_panel())):
        assert "<p" in page.bridge.explain([], topic)[0], topic


def test_delongs_method_and_likelihood_ratios_come_with_formulas(example):
    def explained(topic):
        return re.sub("<.*?>", "", example.bridge.explain([], topic)[0])

    assert "var(V) / m + var(W) / n" in explained("comparing")
    assert "LR+ = Se / (1 − Sp)" in explained("prevalence")
    assert "raises that chance to 52%" in explained("ratios")  # odds of 1/4 × 4.27


def test_markers_are_searched_and_ticked_together():
    names = [f"gene{number}" for number in range(1000)]
    rows = "".join(f"{row % 2}{f',{row + 9 * (row % 2)}.5' * 1000}\n" for row in range(12))
    page = Screens().open(f"ill,{','.join(names)}\n{rows}").edit("state", "ill")
    page.edit("study_kind", "binary")  # so many columns are screened at first
    assert page.shown["sidebar"].count('name="marker"') == 300
    page.edit("marker_search", "GENE777, gene99", typed=True).answer("Tick these (12)")
    assert list(page.aucs) == ["gene99", "gene777", *names[990:]]
    assert page.edit("marker_search", "nothing", typed=True).shown["sidebar"].count('name="marker"') == 12
    assert page.answer("Untick all").aucs == {}


def test_the_summary_counts_who_was_excluded_and_leads_to_why(example):
    assert "Analysed: 218. Excluded: 2." in example.edit("@tab", "summary").text()
    assert example.press("summary.excluded").shown["reveal"] == ["#section-participants"]
