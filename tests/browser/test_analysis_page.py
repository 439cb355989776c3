import json

import pytest

from support.pages import AUC, CSV, aucs, choose, open_file, press, set_option, settle
from support.studies import analyze_example
from tools.browser import wait_for_state

SEND = """([kind, content]) => {
  const data = new DataTransfer();
  if (kind === "drop") data.items.add(new File([content], "dropped.csv"));
  else data.setData("text/plain", content);
  const Event = kind === "drop" ? DragEvent : ClipboardEvent;
  document.dispatchEvent(new Event(kind, { dataTransfer: data, clipboardData: data }));
}"""


def test_a_dropped_reference_file_gives_the_reference_results(page, either_url, shared):
    study, expected = (
        json.loads((shared / f"reference/asah.{kind}.json").read_text()) for kind in ("study", "expected")
    )
    page.goto(either_url)
    page.evaluate(SEND, ["drop", (shared / "reference/asah.csv").read_text()])
    choose(page, study["state"], study["markers"], study["positive"])
    assert aucs(page) == {each["name"]: pytest.approx(each["auc"], abs=0.00051) for each in expected["markers"]}
    press(page, "#tab-compare")
    for comparison in expected["comparisons"]:
        assert f"{abs(comparison['z']):.2f}" in page.inner_text("figure[data-name=comparisons]")


def test_pasted_cells_are_previewed_and_analysed(app):
    app.evaluate(SEND, ["paste", CSV.replace(",", "\t")])
    assert "secret_score" in app.inner_text("[data-name=preview] thead")
    assert app.locator("input[name=marker]:checked").count() == 0
    choose(app, "ill", {"secret_score": "high"})
    assert aucs(app) == {"secret_score": AUC}


def test_a_file_is_accepted_before_python_is_up(page, site_url):
    held = []
    page.route("**/assets/python.*", lambda route: held.append(route))
    with page.expect_request("**/assets/python.*"):
        page.goto(site_url)
    page.set_input_files("#data-file", {"name": "early.csv", "mimeType": "text/csv", "buffer": CSV.encode()})
    assert page.get_attribute("body", "data-state") == "loading"
    held[0].continue_()
    choose(page, "ill", {"secret_score": "high"})
    assert aucs(page) == {"secret_score": AUC}


def test_a_hebrew_spss_file_shows_its_labels(app, shared):
    app.set_input_files("#data-file", shared / "inputs/hebrew-1255.sav")
    settle(app)
    assert " · " in app.inner_text("select[name=state]")
    assert "\ufffd" not in app.inner_text("#workspace")


def test_a_refused_file_leaves_the_results(example):
    before = aucs(example)
    open_file(example, b"%PDF-1.7", "paper.pdf")
    assert "paper.pdf" in example.inner_text("#alert")
    assert aucs(example) == before


def test_pointing_at_the_curve_shows_its_threshold(example):
    settle(example)
    example.locator("[data-name=roc] circle").first.hover(force=True)
    youden = analyze_example().to_dict()["markers"][0]["youden"]
    assert str(youden["threshold"]) in example.inner_text("[data-name=roc] .tip")


def test_a_threshold_is_typed_dragged_or_stepped(example):
    press(example, "#tab-cutoffs")
    field, chart = example.locator("[name='probes:screen_long']"), example.locator("live-chart.draggable").first
    field.fill("8")
    wait_for_state(example, "done")
    chosen = analyze_example(thresholds={"screen_long": 8}).to_dict()["markers"][0]["chosen"]
    assert f"{chosen['specificity']:.3f}"[1:] in example.inner_text("#section-thresholds")
    chart.press("ArrowRight")
    wait_for_state(example, "done")
    assert field.input_value() == "6.5"
    box = chart.bounding_box()
    chart.drag_to(chart, target_position={"x": 0.12 * box["width"], "y": 0.75 * box["height"]})
    wait_for_state(example, "done")
    assert float(field.input_value()) > 15


def test_rapid_changes_end_on_the_last_one(example):
    example.evaluate(
        """async () => {
          for (let turn = 0; turn < 31; turn++) {
            const select = document.querySelector("[name='direction:screen_long']");
            select.value = turn % 2 ? "high" : "low";
            select.dispatchEvent(new Event("change", { bubbles: true }));
            if (document.body.dataset.state !== "busy") throw new Error("old numbers passed for new");
            await new Promise((resolve) => setTimeout(resolve, turn % 7 * 6));
          }
        }"""
    )
    wait_for_state(example, "done")
    assert example.input_value("[name='direction:screen_long']") == "low"
    assert aucs(example)["screen_long"] == round(1 - analyze_example().to_dict()["markers"][0]["auc"], 3)


def test_typing_is_never_overwritten(example):
    set_option(example, "prevalence", "")
    example.locator("[name=prevalence]").press_sequentially("0.125", delay=400)
    settle(example)
    assert example.input_value("[name=prevalence]") == "0.125"
    assert "12.5%" in example.inner_text("#report")


def test_a_dead_worker_is_replaced_and_the_analysis_comes_back(new_page, site_url):
    page = new_page(strict=False)
    page.goto(site_url)
    open_file(page, CSV.encode())
    choose(page, "ill", {"secret_score": "low"})
    settle(page)
    page.workers[0].evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    page.wait_for_selector("#alert [data-code='screen.restarted']")
    assert aucs(page) == {"secret_score": 1 - AUC}
    page.select_option("[name='direction:secret_score']", "high")
    wait_for_state(page, "done")
    assert aucs(page) == {"secret_score": AUC}
