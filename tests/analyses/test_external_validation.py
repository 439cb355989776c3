"""A second cohort, a split and a frozen model are judged in one way, and reach nothing that was fitted."""

import json

import numpy as np
import pytest

import rocwise
from rocwise import cli
from support.cohorts import MODEL, analyze, as_csv, clinic, question
from support.risks import numbers_in, repeated

DEVELOPMENT, VALIDATION = clinic(1), clinic(2, 200)
FITTED = {"combine": MODEL, "base": ["age"], "covariates": ["sex"]}


def validated(cohort, development=DEVELOPMENT, **keywords):
    return analyze(development, **{"combine": MODEL, "validate_on": cohort, **keywords}).to_dict()["validation"]


def figures(validation):
    return numbers_in(
        [
            [each[key] for key in ("auc", "ci")] + [each["chosen"][key] for key in ("threshold", "tp", "fp")]
            for each in (*validation["markers"], validation["combination"])
        ]
    )


def both(cohort):
    stacked = {name: np.concatenate([DEVELOPMENT[name], cohort[name]]) for name in DEVELOPMENT}
    return {**stacked, "part": np.arange(len(stacked["ill"])) >= 160}


EXPECTED = figures(validated(VALIDATION))


def test_the_second_cohort_is_scored_by_the_frozen_numbers():
    record = analyze(DEVELOPMENT, combine=MODEL, validate_on=VALIDATION).to_dict()
    found, model, ill = record["validation"], record["combination"], VALIDATION["ill"] == 1
    assert found["n"] == {"cases": ill.sum(), "controls": (~ill).sum(), "excluded": 0}
    threshold = record["markers"][1]["youden"]["threshold"]
    assert found["markers"][1]["chosen"]["tp"] == np.sum(VALIDATION["albumin"][ill] <= threshold)
    logit = model["intercept"]
    for term in model["terms"]:
        values = VALIDATION[term["marker"]]
        logit += term["coefficient"] * (values == term["category"] if term["category"] else values)
    risks = 1 / (1 + np.exp(-logit))
    assert found["combination"]["auc"] == pytest.approx(np.mean(logit[ill, None] > logit[~ill]))
    assert found["combination"]["chosen"]["fp"] == np.sum(risks[~ill] >= model["chosen"]["threshold"])
    assert found["combination"]["calibration"]["observed_expected"] == pytest.approx(ill.sum() / risks.sum())


def test_changing_validation_rows_changes_nothing_that_was_fitted():
    changed = {**clinic(3, 120), "ill": clinic(4, 120)["ill"]}
    alone = analyze(DEVELOPMENT, **FITTED).to_dict()
    for cohort in (VALIDATION, changed):
        second = analyze(DEVELOPMENT, validate_on=cohort, **FITTED).to_dict()
        split = analyze(both(cohort), split="part", training=False, **FITTED).to_dict()
        assert [second[key] for key in ("markers", "combination", "added_value")] == [
            alone[key] for key in ("markers", "combination", "added_value")
        ]
        assert split["combination"]["terms"] == alone["combination"]["terms"]
        assert split["added_value"] == alone["added_value"]
        for found in (second, split):
            cutoffs = [
                each["chosen"]["threshold"]
                for each in (*found["validation"]["markers"], found["validation"]["combination"])
            ]
            assert cutoffs == [
                *(each["youden"]["threshold"] for each in alone["markers"]),
                alone["combination"]["chosen"]["threshold"],
            ]


def test_a_split_gives_what_a_second_file_gives():
    split = analyze(both(VALIDATION), combine=MODEL, split="part", training=False)
    assert figures(split.to_dict()["validation"]) == EXPECTED


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_frozen_model_holds_no_row_and_validates_elsewhere(tmp_path, language):
    small, large = (
        analyze(clinic(1, size), combine=MODEL, language=language).freeze(tmp_path / f"{size}.json")
        for size in (160, 1600)
    )
    assert len(numbers_in(json.loads(small.read_text()))) == len(numbers_in(json.loads(large.read_text())))
    elsewhere = {"CRP_mg" if name == "crp" else name.title(): values for name, values in VALIDATION.items()}
    report = rocwise.analyze(elsewhere, saved=small, validation_columns={"crp": "CRP_mg"})
    assert figures(report.to_dict()["validation"]) == EXPECTED
    assert report.combination is None
    assert report.external_validation.frozen.cases == DEVELOPMENT["ill"].sum()
    assert "logit = " in report.text()


def test_a_frozen_model_that_was_altered_or_damaged_is_refused(tmp_path):
    path = analyze(DEVELOPMENT, combine=MODEL).freeze(tmp_path / "model.json")
    frozen = json.loads(path.read_text())["settings"]["frozen"]
    assert question(VALIDATION, saved=path, combine=["crp", "age"]).code == "cohorts.altered"
    assert question(VALIDATION, saved=path, markers={"crp": "low", "albumin": "low"}).code == "cohorts.altered"
    assert question(VALIDATION, saved=path, frozen={**frozen, "markers": 3}).code == "cohorts.damaged"


def answered(cohort, *choices, **keywords):
    """The codes of what was asked about the cohort, taking these answers in turn, and then the result."""
    codes = []
    for choice in choices:
        asked = question(DEVELOPMENT, combine=MODEL, validate_on=cohort, **keywords)
        codes.append(asked.values["problem"].notice.code)
        keywords |= asked.fixes[choice].changes
    return codes, validated(cohort, **keywords)


def test_each_difference_in_the_second_file_is_asked_about():
    cohort = {
        **VALIDATION,
        "ill": np.where(VALIDATION["ill"], "sick", "well"),
        "sex": np.where(VALIDATION["sex"] == "male", "M", "Female"),
    }
    cohort["c_reactive"] = cohort.pop("crp")
    codes, found = answered({name: cohort[name] for name in cohort if name != "site"}, 0, 0, 1)
    assert codes == ["cohorts.which_column", "study.choose_positive", "covariates.unknown_category"]
    assert figures(found) == EXPECTED


def test_other_units_are_asked_about_or_pointed_out():
    codes, _ = answered({**VALIDATION, "albumin": VALIDATION["albumin"] / 10}, 0)
    assert codes == ["cohorts.outside"]
    report = analyze(DEVELOPMENT, validate_on={**VALIDATION, "crp": VALIDATION["crp"] * 3})
    assert "cohorts.shifted" in [notice.code for notice in report.notices]


def test_words_in_one_cohort_and_numbers_in_the_other_are_not_mixed_up():
    development, cohort = ({**each, "test": (each["crp"] > 4).astype(int)} for each in (DEVELOPMENT, VALIDATION))
    worded = {**development, "test": np.where(development["test"], "Positive", "Negative")}
    keywords = {"markers": ["test"], "combine": ["test", "age"]}
    asked = question(worded, validate_on=cohort, **keywords)
    found, expected = (
        validated(cohort, worded, **keywords, **asked.fixes[0].changes),
        validated(cohort, development, **keywords),
    )
    assert found["markers"][0]["chosen"]["tp"] == expected["markers"][0]["chosen"]["tp"]
    assert found["combination"]["calibration"]["brier"] == pytest.approx(
        expected["combination"]["calibration"]["brier"]
    )


def test_the_same_preparation_is_applied():
    development = {**DEVELOPMENT, "age": [999, *DEVELOPMENT["age"][1:]]}
    keywords = {
        "computed": {"ratio": "crp / albumin"},
        "where": "age > 45",
        "missing": {"age": 999},
        "markers": ["ratio"],
    }
    found, kept = validated(VALIDATION, development, **keywords, combine=None), VALIDATION["age"] > 45
    assert found["n"]["excluded"] == np.sum(~kept)
    ratio = (VALIDATION["crp"] / VALIDATION["albumin"])[kept]
    assert found["markers"][0]["auc"] == rocwise.roc(VALIDATION["ill"][kept], ratio).auc


def test_the_second_cohorts_weights_and_clusters_are_respected():
    counts = np.random.RandomState(1).randint(1, 4, 200)
    weighted = validated({**VALIDATION, "count": counts}, validation_settings={"weight": "count"})
    assert figures(weighted) == pytest.approx(figures(validated(repeated(VALIDATION, counts))))
    tripled = repeated({**VALIDATION, "subject": np.arange(200)}, 3)
    codes, clustered = answered(tripled, 0)
    assert codes == ["questions.repeated_subjects"]
    assert clustered["combination"]["ci"] == pytest.approx(validated(VALIDATION)["combination"]["ci"], abs=0.002)


def test_the_command_and_a_saved_analysis(tmp_path, capsys):
    for name, data in (("first", DEVELOPMENT), ("second", VALIDATION)):
        (tmp_path / f"{name}.csv").write_text(as_csv(data))
    first, second, kept, frozen = (
        str(tmp_path / name) for name in ("first.csv", "second.csv", "kept.json", "frozen.json")
    )

    def run(*arguments):
        assert cli.main(["analyze", *arguments, "--json"]) == 0
        return figures(json.loads(capsys.readouterr().out)["validation"])

    chosen = [
        "--state=ill",
        "--marker=crp",
        "--marker=albumin:low",
        "--bootstrap=0",
        *(f"--combine={each}" for each in MODEL),
    ]
    assert run(first, *chosen, "--validate-on", second, "--export", kept, "--freeze", frozen) == EXPECTED
    assert run(first, "--saved", kept) == run(second, "--saved", frozen) == EXPECTED
    assert str(tmp_path) not in (tmp_path / "kept.json").read_text()
    assert cli.main(["analyze", first, "--saved", kept, "--predictions", second]) == 2
    (tmp_path / "second.csv").unlink()
    assert cli.main(["analyze", first, "--saved", kept]) == 2
    assert "second.csv, which is not open" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("own", "code"), [({"sheet": "2024"}, "export.already_read"), ({"markers": ["crp"]}, "cohorts.not_its_own")]
)
def test_a_setting_that_the_second_cohort_cannot_have_is_refused(own, code):
    asked = question(DEVELOPMENT, validate_on=VALIDATION, validation_settings=own)
    assert asked.values["problem"].notice.code == code


def test_a_validated_cutoff_is_not_said_to_need_validation():
    assert "needs confirmation" in " ".join(analyze(DEVELOPMENT).text().split())
    assert "needs confirmation" not in " ".join(analyze(DEVELOPMENT, validate_on=VALIDATION).text().split())
