import numpy as np
import pytest

import rocwise

KEYWORDS = {"state": "state", "positive": 1, "markers": {"score": "high"}, "split": "part"}


@pytest.fixture
def parts():
    scores = [6, 7, 8, 9, 10, 1, 2, 3, 4, 5] + [4, 5, 6, 7, 8, 1, 2, 3, 4, 9] + [9] * 10
    return {"state": ([1] * 5 + [0] * 5) * 3, "score": scores, "part": ["early"] * 10 + ["late"] * 10 + ["odd"] * 10}


def refusal(data, **keywords):
    with pytest.raises(rocwise.InputError) as caught:
        rocwise.analyze(data, **{**KEYWORDS, **keywords})
    assert "{" not in str(caught.value)
    return caught.value


def cells(report):
    youden = report.to_dict()["markers"][0]["youden"]
    return [youden[key] for key in ("threshold", "tp", "fp", "fn", "tn")]


def test_the_headline_is_the_training_cutoff_in_the_validation_set(parts):
    report = rocwise.analyze(parts, **KEYWORDS, training="Early", evaluation="late")
    marker = report.to_dict()["markers"][0]
    assert cells(report) == [5.5, 3, 1, 2, 4]
    assert (marker["youden"]["ppv"], marker["youden"]["npv"]) == pytest.approx((3 / 4, 4 / 6))
    assert (marker["split"]["training"]["cutoff"]["j"], marker["split"]["evaluation"]["cutoff"]) == (
        1,
        marker["youden"],
    )
    assert "In the validation set, its sensitivity was .60" in report.findings
    assert report.to_dict()["split"]["left_out"] == 10
    assert "Another 10 were in neither set" in " ".join(report.text().split())


def test_with_three_parts_each_answer_is_one_step(parts):
    asked = refusal(parts, training="early")
    assert asked.code == "split.several"
    answered = [
        cells(rocwise.analyze(parts, **KEYWORDS, training="early", **fix.changes)) for fix in asked.notice.fixes
    ]
    assert answered == [[5.5, 3, 1, 2, 4], [5.5, 5, 5, 0, 0], [5.5, 8, 6, 2, 4]]


def test_blanks_are_asked_about(parts):
    parts["part"][20:] = [None] * 10
    asked = refusal(parts, training="early")
    assert asked.code == "split.blank"
    alone, together, training, neither = (
        rocwise.analyze(parts, **KEYWORDS, training="early", **fix.changes) for fix in asked.notice.fixes
    )
    assert list(map(cells, (alone, together, neither))) == [[5.5, 5, 5, 0, 0], [5.5, 8, 6, 2, 4], [5.5, 3, 1, 2, 4]]
    assert [each.to_dict()["split"]["left_out"] for each in (alone, together, training, neither)] == [10, 0, 0, 10]


def test_blanks_may_be_the_training_set(parts):
    data = {name: values[:20] for name, values in parts.items()} | {"part": [None] * 10 + ["test"] * 10}
    assert cells(rocwise.analyze(data, **KEYWORDS, blank_split="training")) == [5.5, 3, 1, 2, 4]


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({}, "split.choose"),
        ({"training": "never"}, "study.no_such_value"),
        ({"training": "early", "evaluation": "early"}, "split.both"),
        ({"training": 1, "split": "state"}, "split.too_few"),
        ({"training": "early", "split": None}, "idle.needs"),
        ({"training": "early", "evaluate_rest": True, "cluster": "family"}, "split.shared_subjects"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(parts, keywords, code):
    assert refusal({**parts, "family": [*range(29), 0]}, **keywords).code == code


def two_markers(validation_seed):
    state = np.arange(120) % 2
    scores = np.hstack([np.random.RandomState(seed).normal(size=(2, 120)) + state for seed in (0, validation_seed)])
    return {"state": np.tile(state, 2), "a": scores[0], "b": scores[1], "part": np.repeat([0, 1], 120)}


TWO = {"state": "state", "markers": {"a": "high", "b": "high"}, "combine": ["a", "b"], "criterion": "corner"}
TWO |= {"include": ["grey_zone", "hull", "stability"], "bootstrap": 50}


def fitted(data, **keywords):
    found = rocwise.analyze(data, **TWO, **keywords).to_dict()
    cutoffs = [
        cutoff["threshold"]
        for marker in found["markers"]
        for cutoff in (marker["youden"], marker["chosen"], *map(marker["grey_zone"].get, ("rule_out", "rule_in")))
    ]
    return cutoffs, found["hull"], found["combination"]["intercept"], found["combination"]["terms"]


def test_nothing_is_chosen_or_fitted_on_validation_rows():
    first, second = (fitted(two_markers(seed), split="part", training=0) for seed in (1, 2))
    assert first == second == fitted({name: values[:120] for name, values in two_markers(1).items()})


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_combination_and_the_zones_are_judged_on_validation_rows(language):
    data = two_markers(1)
    report = rocwise.analyze(data, **TWO, split="part", training=0, language=language)
    model, zones = report.to_dict()["combination"], report.to_dict()["markers"][0]["grey_zone"]
    score = sum(term["coefficient"] * data[term["marker"]][120:] for term in model["terms"]) + model["intercept"]
    assert model["auc"] == pytest.approx(np.mean(score[1::2, None] > score[::2]))
    assert model["brier"] == pytest.approx(np.mean((1 / (1 + np.exp(-score)) - data["state"][120:]) ** 2))
    assert zones["ruled_in"]["cases"] == np.sum(data["a"][121::2] >= zones["rule_in"]["threshold"])
    assert "cross-validat" not in report.findings
    assert model["auc"] == report.to_dict()["validation"]["combination"]["auc"]
