"""The Models tab, through the page's Python side."""

import json

import pytest

from rocwise.analyses.combination.model import fitted
from support.cohorts import MODEL, analyze, as_csv, clinic
from support.screens import Screens

DEVELOPMENT, VALIDATION = clinic(1), clinic(2, 200)
RENAMED = as_csv({"c_reactive" if name == "crp" else name: values for name, values in VALIDATION.items()}).encode()


@pytest.fixture
def page():
    page = Screens().open(as_csv(DEVELOPMENT)).edit("state", "ill").edit("bootstrap", 0).tick("crp").tick("albumin")
    page.edit("direction:albumin", "low").edit("@tab", "models")
    for column in MODEL:
        page.edit("combine", True, item=column)
    return page.finish()


def validated_auc():
    auc = analyze(DEVELOPMENT, combine=MODEL, validate_on=VALIDATION).to_dict()["validation"]["combination"]["auc"]
    return f"{auc:.3f}"[1:]


def test_covariates_are_ticked_without_being_markers(page):
    page.edit("base", True, item="site").edit("add:covariates", "age").finish()
    assert all(said in page.text() for said in ("sex: male vs female", "Adding crp improved", "Adjusted for age"))
    assert page.tick("crp", False).bridge.session.settings.combine == ("albumin", "age", "sex")
    assert "combined_model" in page.edit("@tab", "summary").finish().aucs


def test_a_second_file_is_matched_and_survives_a_restart(page):
    page.ask("open_validation", RENAMED, name="second.csv", size=len(RENAMED), number=2).finish()
    assert "Which column holds crp?" in page.text()
    assert validated_auc() in page.answer("c_reactive").finish().text()
    state = page.shown["restore_state"]
    assert (
        validated_auc()
        in Screens().ask("restore", as_csv(DEVELOPMENT).encode(), RENAMED, restore_state=state).finish().text()
    )
    assert validated_auc() not in page.answer("Close second.csv").finish().text()


@pytest.mark.parametrize("is_data_first", [True, False])
def test_a_frozen_model_is_validated_in_another_page(page, is_data_first):
    reply, frozen = page.bridge.export([], "frozen")
    assert (reply["name"], "frozen" in json.loads(frozen)["settings"]) == ("study-frozen-model.json", True)
    other = Screens()
    for data in (RENAMED, frozen)[:: 1 if is_data_first else -1]:
        other.open(data)
    assert "Which column holds crp?" in other.text()
    assert validated_auc() in other.answer("c_reactive").edit("@tab", "models").finish().text()
    assert 'name="validation_columns:crp"' in other.edit("@tab", "data").shown["report"]
    assert "Which column holds crp?" in other.edit("@undo", None).text()


def test_the_rows_download_with_their_risks(page):
    reply, data = page.bridge.export([], "predictions")
    assert reply["name"] == "study-predicted-risks.csv"
    assert (
        data.decode("utf-8-sig").splitlines()[0].endswith("site,predicted_risk,predicted_positive,cross_validated_risk")
    )


def test_choosing_another_models_covariates_does_not_refit_this_one(page):
    def model():
        return fitted(page.bridge.session.analysis()).model

    before = model()
    page.edit("base", True, item="site")
    assert model() is before
    page.edit("covariate_types:age", "numeric").edit("category_names:sex", "female->woman", typed=True).finish()
    assert "sex: male vs woman" in page.text()
