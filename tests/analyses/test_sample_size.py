import numpy as np
import pytest

from rocwise import InputError
from rocwise.analyses import sample_size
from rocwise.api.calculators import plan_study
from rocwise.document.blocks import Paragraph
from rocwise.i18n import Translator
from rocwise.page.blocks import Controls
from rocwise.page.calculators import form
from rocwise.page.view_state import ViewState
from rocwise.settings.sample_size import SampleSizeOptions
from rocwise.stats.sample_size import area_correlation, hanley_mcneil_variance

TWO = {"auc": 0.75, "second_auc": 0.85, "correlation": 0.6}


def plan(**keywords):
    return plan_study(**keywords).to_dict()


@pytest.mark.parametrize(
    ("ratio", "expected"), [(1, [(135, 135), (33, 33), (14, 14)]), (2, [(102, 203), (25, 50), (11, 21)])]
)
def test_obuchowskis_table(ratio, expected):
    plans = [plan(auc=auc, ratio=ratio, power=0.9, alternative="one-sided") for auc in (0.6, 0.7, 0.8)]
    assert [(each["cases"], each["controls"]) for each in plans] == expected


@pytest.mark.parametrize(
    ("keywords", "key", "from_proc"),
    [
        ({"auc": 0.73, "cases": 41, "controls": 72}, "power", 0.9897453435514),
        ({"auc": 0.73, "power": 0.95, "ratio": 1.7}, "exact_cases", 29.67019561875),
        ({"goal": "paired", **TWO, "power": 0.9, "ratio": 2}, "exact_cases", 136.8075544332),
        (
            {"goal": "independent", "auc": 0.75, "second_auc": 0.85, "power": 0.9, "ratio": 2},
            "exact_cases",
            214.3475190456,
        ),
        ({"goal": "paired", **TWO, "cases": 60, "ratio": 1.5, "alternative": "one-sided"}, "power", 0.6500114898035),
    ],
)
def test_agrees_with_power_roc_test(keywords, key, from_proc):
    assert plan(**keywords)[key] == pytest.approx(from_proc, rel=1e-10)


def test_the_order_of_two_markers_does_not_matter():
    assert plan(goal="paired", auc=0.9, second_auc=0.7)["cases"] == plan(goal="paired", second_auc=0.9)["cases"]


def test_hanley_and_mcneils_variance_is_exact_for_exponential_scores():
    random = np.random.RandomState(1)
    wins = random.exponential(4, (20_000, 6, 1)) > random.exponential(1, (20_000, 1, 15))
    assert hanley_mcneil_variance(0.8, 6, 15) == pytest.approx(wins.mean(axis=(1, 2)).var(), rel=0.03)


def test_the_correlation_of_areas_at_chance_is_the_rank_correlation():
    assert area_correlation(0.5, 0.5, 0.6) == pytest.approx(6 / np.pi * np.arcsin(0.3), rel=1e-6)
    assert area_correlation(0.9, 0.9, 0.6) < area_correlation(0.7, 0.7, 0.6)


def test_buderers_formula():
    found = plan(goal="accuracy", interval="normal", sensitivity=0.9, specificity=0.85, width=0.2, prevalence=0.2)
    assert found["exact_cases"] + found["exact_controls"] == pytest.approx(1.959964**2 * 0.9 * 0.1 / 0.1**2 / 0.2)


def test_exact_widths_agree_with_scipy():
    beta, found = pytest.importorskip("scipy.stats").beta, plan(goal="accuracy")
    hits, misses = 0.85 * found["exact_cases"], 0.15 * found["exact_cases"]
    assert beta.ppf(0.975, hits + 1, misses) - beta.ppf(0.025, hits, misses + 1) == pytest.approx(0.1)


@pytest.mark.parametrize("variance", ["obuchowski", "hanley-mcneil"])
@pytest.mark.parametrize("goal", ["one", "paired", "independent", "width"])
def test_the_size_is_the_smallest_that_will_do(goal, variance):
    cases = plan(goal=goal, variance=variance)["cases"]
    fewer, enough = (plan(goal=goal, variance=variance, cases=size) for size in (cases - 1, cases))
    assert fewer["width"] > 0.1 >= enough["width"] if goal == "width" else fewer["power"] < 0.8 <= enough["power"]


def test_a_tiny_plan_is_raised_and_says_so():
    found = plan(auc=0.95, ratio=2)
    assert (found["cases"], found["controls"], found["notices"][0]["code"]) == (10, 20, "plan.raised")


def test_a_setting_that_plays_no_part_is_refused_but_can_be_left_over():
    with pytest.raises(InputError, match=r"second_auc .*--goal paired"):
        SampleSizeOptions().told({"second_auc": 0.8})
    assert sample_size.CALCULATOR.compute(SampleSizeOptions(second_auc=0.9)).record()["unused"] == ["second_auc"]


@pytest.mark.parametrize(
    ("rate", "group", "other"), [("sensitivity", "cases", "specificity"), ("specificity", "controls", "sensitivity")]
)
def test_only_the_rate_that_was_given_is_planned_for(rate, group, other):
    report = plan_study(goal="accuracy", interval="normal", width="±5%", **{rate: 0.9})
    found = report.to_dict()
    assert found[group] == found["total"] == 139  # 1.96² × .9 × .1 / .05²
    assert f"{other}_width" not in found
    assert other not in report.findings


def test_buderers_total_for_sensitivity_alone():
    found = plan(goal="accuracy", interval="normal", sensitivity=0.95, width="±5%", prevalence=0.7)
    assert found["exact_cases"] + found["exact_controls"] == pytest.approx(1.959964**2 * 0.95 * 0.05 / 0.05**2 / 0.7)


def test_a_rate_needs_the_size_of_its_own_group():
    assert plan(goal="accuracy", sensitivity=0.9, cases=50)["total"] == 50
    with pytest.raises(InputError, match="from the cases"):
        plan(goal="accuracy", sensitivity=0.9, controls=50)


@pytest.mark.parametrize("typed", ["±5%", "± 0.05", "+-5%", "+/- 5 %", "0.1", 0.1])
def test_a_width_is_whole_and_a_margin_is_half(typed):
    assert SampleSizeOptions().changed({"width": typed}).width == 0.1


def test_a_bare_percentage_is_asked_about():
    with pytest.raises(InputError, match=r"Type ±5% or ±2\.5%") as refusal:
        plan(goal="width", width="5%")
    assert [fix.changes["width"] for fix in refusal.value.notice.fixes] == [0.1, 0.05]


@pytest.mark.parametrize("goal", ["one", "paired", "independent", "width"])
def test_the_protocol_states_the_assumed_spread(goal):
    assert "same standard deviation" in plan_study(goal=goal).findings
    assert "vary more than" in plan_study(goal=goal, variance="hanley-mcneil").findings


@pytest.mark.parametrize("keywords", [{"auc": 0.5}, {"auc": 0.50000001}, {"power": 80}, {"goal": "paired", "auc": 0.8}])
def test_impossible_plans_are_refused(keywords):
    with pytest.raises(InputError):
        plan(**keywords)


def test_the_form_shows_what_the_goal_needs_even_when_the_plan_is_impossible():
    first, *_ = form(SampleSizeOptions(goal="independent", auc=0.8), ViewState(), Translator())
    assert isinstance(first, Controls)
    assert [item.name for item in first.items] == ["goal", "auc", "second_auc", "power", "ratio", "prevalence"]


def test_any_settings_give_a_cited_sentence_or_a_refusal():
    random, answered = np.random.RandomState(5), 0
    choices = {
        "goal": ["one", "paired", "independent", "width", "accuracy"],
        "language": ["en", "he"],
        **dict.fromkeys(("auc", "second_auc", "null_auc", "power"), (0.5, 0.7, 0.9, 0.999)),
        "sensitivity": [None, 0.01, 0.8, 0.999],
        "specificity": [None, 0.9],
        "correlation": [0, 0.99],
        "width": [0.001, 0.1, 0.5],
        "confidence": [0.5, 0.95, 0.9999],
        "alpha": [1e-6, 0.25],
        "ratio": [0.001, 1, 10_000],
        "prevalence": [None, None, 0.0001, 0.999],
        "cases": [None, None, 5, 10**6],
        "controls": [None, None, None, 5],
        "variance": ["obuchowski", "hanley-mcneil"],
        "interval": ["exact", "normal"],
    }
    for _ in range(150):
        keywords = {name: values[random.randint(len(values))] for name, values in choices.items()}
        options = SampleSizeOptions().changed(keywords)
        keywords = {name: value for name, value in keywords.items() if options.uses(name)}
        try:
            blocks = plan_study(**keywords)._worded(Translator(keywords["language"])).blocks
        except InputError:
            continue
        (prose,) = (block for block in blocks if isinstance(block, Paragraph) and block.role == "prose")
        answered += 1
        assert any(run.cites for run in prose.text)
    assert answered > 75
