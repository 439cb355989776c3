"""The rules of the findings and methods paragraphs, in both languages."""

import re

import numpy as np
import pytest

import rocwise
from rocwise.analyses.common.bibliography import apa
from rocwise.document.blocks import Paragraph, printed
from rocwise.document.text import plain
from rocwise.i18n import LANGUAGES, references
from support.documents import text_under
from support.studies import analyze_example, analyze_groups, first_marker

CASES, CONTROLS = [4, 6, 8, 9, 10], [1, 2, 3, 5, 7]


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def spelled(language):
    return lambda english, hebrew: english if language == "en" else hebrew


def paragraphs(report, role="prose"):
    return [
        block.text for block in printed(report._document.blocks) if isinstance(block, Paragraph) and block.role == role
    ]


def findings_runs(report):
    return text_under(report._document, "findings")


def findings(report):
    return plain(findings_runs(report))


def methods(report):
    return plain(text_under(report._document, "methods"))


def test_a_small_study_word_for_word(language, spelled):
    report = analyze_groups([*CASES, None], CONTROLS, thresholds={"score": 6}, bootstrap=0, language=language)
    assert findings(report) == spelled(
        "The analysis included 10 participants: 5 cases and 5 controls (Table S1). "
        "One more was excluded (score missing, n = 1). For score, with higher values indicating a case, the area "
        "under the ROC curve (AUC) was .88, 95% CI [.47, .98], p = .063 (Table 1, Figure 1). At the prespecified "
        "cut-off of ≥ 6, sensitivity was .80, 95% CI [.28, .99], and specificity was .80, 95% CI [.28, .99] (true "
        "positives 4, false negatives 1, true negatives 4, false positives 1). At the sample’s prevalence of 50.0%, "
        "the positive predictive value was .80, 95% CI [.28, .99], and the negative predictive value was .80, 95% CI "
        "[.28, .99]. Further results are given in Tables S2–S5.",
        "בניתוח נכללו 10 נבדקים: 5 בקבוצת המקרים ו־5 בקבוצת הביקורת (לוח S1). נבדק נוסף הוצא מהניתוח "
        "(ערך חסר במדד score, n = 1). במדד score, שבו ערך גבוה מעיד על קיום המצב, השטח מתחת לעקומת ROC היה .88, "
        "רווח סמך 95% [.47, .98], p = .063 (לוח 1, תרשים 1). בנקודת החתך ≥ 6, שנקבעה מראש, הרגישות הייתה .80, רווח "
        "סמך 95% [.28, .99], והסגוליות .80, רווח סמך 95% [.28, .99] (חיוביים-אמיתיים: 4, שליליים-שגויים: 1, "
        "שליליים-אמיתיים: 4, חיוביים-שגויים: 1). בשכיחות שבמדגם, 50.0%, הערך המנבא החיובי היה .80, רווח סמך 95% "
        "[.28, .99], והערך המנבא השלילי .80, רווח סמך 95% [.28, .99]. תוצאות נוספות מובאות להלן (לוחות S2 עד S5).",
    )


@pytest.mark.parametrize(
    ("interval", "wins", "method", "cited"),
    [
        (None, 26, "outer", {"Pepe", "Newcombe"}),
        ("delong", 26, "delong", set()),
        ("logit", 26, "logit", {"Pepe"}),
        ("score", 26, "score", {"Newcombe"}),
        ("delong", 30, "score", {"Newcombe"}),
    ],
)
def test_the_methods_describe_the_quoted_interval(language, spelled, interval, wins, method, cited):
    report = analyze_groups(
        [50] * wins + [-2] * (30 - wins), range(40), interval=interval, bootstrap=0, language=language
    )
    marker = first_marker(report)
    assert marker["ci_method"] == method
    assert tuple(marker["ci"]) in [run.values for run in findings_runs(report)]
    assert {author for author in ("Pepe", "Newcombe") if author in methods(report)} == cited
    assert (spelled("adaptation", "עיבוד") in methods(report)) == (method == "outer")


@pytest.mark.parametrize(("confidence", "level"), [(0.95, ".05."), (0.9, ".10."), (0.975, ".025.")])
def test_the_significance_level_is_stated(confidence, level):
    assert f"significance level of {level}" in methods(analyze_example(confidence=confidence, bootstrap=0))


def test_an_interval_beside_an_adjusted_p_is_called_unadjusted():
    text = findings(analyze_example(bootstrap=0))
    assert text.count("unadjusted 95% CI") == text.count("Holm-adjusted") > 0


def test_every_area_has_its_direction_and_cutoff_and_only_a_chosen_one_is_preliminary(language, spelled):
    example = analyze_example(language, bootstrap=0)
    fixed = {first_marker(example)["name"]: 10}
    report = analyze_example(language, bootstrap=0, thresholds=fixed)
    parts = [plain(text) for text in paragraphs(report)[:3]]
    assert [spelled("lower values", "ערך נמוך") in part for part in parts] == [False, False, True]
    assert [re.findall("[≥≤]", part) for part in parts] == [["≥"], ["≥"], ["≤"]]
    assert [spelled("preliminary", "הראשונית") in part for part in parts] == [False, True, True]
    assert [spelled("prespecified", "מראש") in part for part in parts] == [True, False, False]
    assert not re.search("optim|אופטימל|מיטבי", example.text())


def test_markers_with_the_same_cutoff_each_state_it():
    data = {"state": [1] * 5 + [0] * 5, "x": CASES + CONTROLS, "y": CASES + CONTROLS}
    assert rocwise.analyze(data, state="state", markers={"x": "high", "y": "high"}).findings.count("preliminary") == 2


def test_an_area_with_no_cutoff_says_so(language, spelled):
    report = analyze_groups(range(5), range(2, 7), language=language)
    assert spelled("No cut-off", "לא נמצאה נקודת חתך") in findings(report)


@pytest.mark.parametrize(
    ("keywords", "shown"), [({}, "50.0%"), ({"prevalence": 0.025}, "2.5%"), ({"weight": "times"}, "0.040%")]
)
def test_predictive_values_come_with_their_prevalence(language, spelled, keywords, shown):
    data = {"state": [1] * 5 + [0] * 5, "x": CASES + CONTROLS, "times": [1] * 5 + [2499] * 5}
    report = rocwise.analyze(data, state="state", markers={"x": "high"}, bootstrap=0, language=language, **keywords)
    (sentence,) = [each for each in findings(report).split(". ") if spelled("predictive", "המנבא") in each]
    assert f" {shown}" in sentence


def test_apa_style(language):
    text = findings_runs(analyze_example(language))
    assert not re.search(r"(?<!\d)0\.\d", plain(text))
    assert all(re.fullmatch(r"< \.001|= \.\d{3}", p) for p in re.findall(r"\bp (. [.\d]*\d)", plain(text)))
    assert {run.text for run in text if run.italic} == {"n", "p", "z"}
    assert not any(re.search(r"\b[npz] [=<]", run.text) for run in text)


def test_numbers_and_latin_are_isolated_in_hebrew():
    for text in paragraphs(analyze_example("he", prevalence=0.1)):
        assert [run.text for run in text if run.isolate is None and re.search(r"[A-Za-z]|\.\d", run.text)] == []


def test_each_pair_is_quoted_with_its_test(language, spelled):
    report = analyze_example(language, bootstrap=0)
    quoted, found = [value for run in findings_runs(report) for value in run.values], report.to_dict()
    for pair in found["comparisons"]:
        start = quoted.index(pair["difference"])
        assert quoted[start : start + 7] == [
            pair["difference"],
            0.95,
            *pair["ci"],
            pair["z"],
            pair["p"],
            pair["p_holm"],
        ]
    unclear = sum(pair["p_holm"] >= 0.05 for pair in found["comparisons"])
    assert findings(report).count(spelled("did not differ significantly", "לא נמצא הבדל מובהק")) == unclear == 2
    assert "χ²(2)" in findings(report)


@pytest.mark.parametrize(("markers", "verdict"), [("xy", ("larger", "גדול")), ("yx", ("smaller", "קטן"))])
def test_the_verdict_follows_the_sign(language, spelled, markers, verdict):
    data = {"state": [1] * 20 + [0] * 20, "x": CASES * 4 + CONTROLS * 4, "y": [*range(20)] * 2}
    report = rocwise.analyze(
        data, state="state", markers=dict.fromkeys(markers, "high"), bootstrap=0, language=language
    )
    assert spelled(*verdict) in findings(report)
    assert spelled("Holm", "הולם") not in findings(report)


def test_many_pairs_are_left_to_the_table(language):
    scores = dict(zip("abcdefg", np.random.RandomState(0).rand(7, 20), strict=True))
    data, markers = {"state": [0, 1] * 10, **scores}, dict.fromkeys(scores, "high")
    text = findings(rocwise.analyze(data, state="state", markers=markers, bootstrap=0, language=language))
    assert "(Table S1)" in text.replace("לוח", "Table") and "z =" not in text


def test_a_near_miss_is_not_rounded_to_one(language):
    report = analyze_groups([*range(100, 119), 18.5], range(20), bootstrap=0, language=language)
    assert " .998, " in findings(report)


@pytest.mark.parametrize(
    ("keywords", "cited", "not_cited"),
    [
        ({}, {"youden1950", "delong1988", "clopper1934"}, {"mercaldo2007", "holm1979", "obuchowski1997"}),
        ({"thresholds": {"x": 5}}, {"clopper1934"}, {"youden1950"}),
        ({"criterion": "corner"}, {"clopper1934"}, {"youden1950"}),
        ({"prevalence": 0.1}, {"mercaldo2007"}, set()),
        ({"cluster": "id"}, {"obuchowski1997", "korn1998"}, {"delong1988"}),
        ({"markers": dict.fromkeys(["x", "y", "id"], "high")}, {"holm1979"}, set()),
    ],
)
def test_the_methods_and_references_follow_the_settings(language, keywords, cited, not_cited):
    data = {"state": [1] * 5 + [0] * 5, "x": CASES + CONTROLS, "y": CONTROLS * 2, "id": range(10)}
    choices = {"state": "state", "markers": {"x": "high"}, "confidence": 0.9, "bootstrap": 0, **keywords}
    report = rocwise.analyze(data, **choices, language=language)
    found = {run.cites for run in text_under(report._document, "methods") if run.cites}
    assert cited <= found and not found & not_cited
    listed = list(map(plain, paragraphs(report, "reference")))
    assert listed == sorted((apa(references()[key]).replace("*", "") for key in found), key=str.casefold)
    assert "90%" in methods(report) and "95%" not in report.text()
