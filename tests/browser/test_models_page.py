import json

import pytest

from support.cohorts import MARKERS, MODEL, analyze, as_csv, clinic
from support.pages import choose, downloaded, open_file, press, serious_axe_findings
from support.studies import analyze_example

# Made up: three stages, whose alphabetical order is not their real one.
STAGES = "stage,score\n" + "".join(
    f"{stage},{4 * place + step}\n" for place, stage in enumerate(("none", "mild", "severe")) for step in range(6)
)


def enter(page, name, text):
    page.fill(f"#report input[name={name}]", text)
    page.press(f"#report input[name={name}]", "Enter")


def table(page, name):
    return page.locator(f"figure.table[data-name={name}]")


def test_one_click_calibrates_the_examples_predicted_risk(example):
    press(example, "#tab-models")
    press(example, "#section-calibration button[data-changes]")
    markers = {"screen_long": "high", "screen_short": "high", "wellbeing": "low", "predicted_risk": "high"}
    expected = analyze_example(markers=markers, probabilities="predicted_risk").to_dict()["markers"][3]
    assert f"{expected['calibration']['slope']:.2f} [" in table(example, "calibration").inner_text()
    assert f"{expected['average_precision']:.3f}"[1:] in table(example, "average_precision").inner_text()
    example.wait_for_selector("figure[data-name=decision_curves] svg")
    assert not serious_axe_findings(example)


def test_the_page_cross_validates_on_the_librarys_folds(example):
    press(example, "#tab-models")
    press(example, "input[name=combine][value=screen_short]")
    assert "at least two" in example.inner_text("#section-combination")
    press(example, "input[name=combine][value=wellbeing]")
    expected = analyze_example(combine=["screen_short", "wellbeing"]).to_dict()["combination"]
    low, high = (f"{limit:.3f}"[1:] for limit in expected["ci"])
    assert f"{expected['auc']:.3f} [{low}, {high}]"[1:] in table(example, "combination").inner_text()


def test_the_user_puts_worded_states_in_order(app):
    app.set_input_files("#data-file", {"name": "stages.csv", "mimeType": "text/csv", "buffer": STAGES.encode()})
    app.select_option("select[name=state]", "stage")
    app.select_option("select[name=positive]", "severe")
    app.check("input[name=marker][value=score]")
    app.click("[data-code='study.unassigned_values'] button")
    press(app, "#tab-subgroups")
    offered = app.locator("#section-states .controls button").evaluate_all("(all) => all.map((b) => b.dataset.changes)")
    assert [json.loads(each)["states"] for each in offered] == [["mild"], ["none"], ["severe"]]
    for stage in ("none", "mild", "severe"):
        press(app, f"#section-states .controls button:has-text('{stage}')")
    # Of the 36 pairs between neighbouring stages, one is in the wrong order and two tie.
    assert ".944" in table(app, "states").locator("tr", has_text="mild vs. none").inner_text()


@pytest.mark.parametrize("locale", ["en-GB", "he-IL"])
def test_the_flow_diagrams_text_fits_its_boxes_on_a_phone(new_page, site_url, locale):
    page = new_page(viewport={"width": 380, "height": 800}, locale=locale)
    page.goto(site_url)
    press(page, "#example")
    press(page, "#tab-report")
    page.click("#section-stard summary")
    enter(page, "screened", "1300")
    enter(page, "ineligible_reasons", "Already being treated for depression by a specialist: 1,060; Under 18: 20")
    page.wait_for_selector("figure[data-name=participant_flow] svg:has-text('Under 18')")
    overflowing = page.locator("figure[data-name=participant_flow] svg").evaluate(
        """(svg) => {
          const outlines = svg.querySelector("[fill-opacity] path").getAttribute("d").split(/(?=M)/);
          const boxes = outlines.map((d) => {
            const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
            path.setAttribute("d", d);
            return path.getBoundingClientRect();
          });
          const holds = (text) => (box) =>
            box.left <= text.left && text.right <= box.right && box.top <= text.top && text.bottom <= box.bottom;
          const texts = [...svg.querySelectorAll("text")];
          return texts.filter((text) => !boxes.some(holds(text.getBoundingClientRect()))).map((t) => t.textContent);
        }"""
    )
    assert overflowing == []


def test_a_second_cohort_is_opened_and_the_model_downloaded(app):
    open_file(app, as_csv(clinic(1)).encode())
    choose(app, "ill", MARKERS)
    press(app, "#tab-models")
    for column in MODEL:
        press(app, f"input[name=combine][value={column}]")
    with app.expect_file_chooser() as chooser:
        app.click("[data-command=choose-validation]")
    chooser.value.set_files({"name": "second.csv", "mimeType": "text/plain", "buffer": as_csv(clinic(2)).encode()})
    expected = analyze(clinic(1), combine=MODEL, validate_on=clinic(2)).to_dict()["validation"]["combination"]
    assert f"{expected['auc']:.3f}"[1:] in table(app, "cohorts").inner_text()
    frozen = json.loads(downloaded(app, "[data-export=frozen]")[1])["settings"]["frozen"]
    assert frozen["combination"]["threshold"] == pytest.approx(expected["chosen"]["threshold"])
