import rocwise
from support.pages import set_option
from support.studies import analyze_example


def table(page, name):
    return page.locator(f"figure.table[data-name={name}]")


def test_the_page_validates_on_the_librarys_resamples(example):
    example.click("#tab-cutoffs")
    shown = table(example, "validated_cutoffs").inner_text()
    for marker in analyze_example().to_dict()["markers"]:
        validated = marker["youden"]["validated"]
        assert all(f"{validated[key]:.3f}"[1:] in shown for key in ("sensitivity", "specificity", "j"))


def test_the_training_value_is_asked_for(example):
    example.click("#tab-cutoffs")
    set_option(example, "split", "clinic")
    example.get_by_role("button", name="Train on South").click()
    expected = analyze_example(split="clinic", training="South").to_dict()["markers"][0]["split"]["evaluation"]
    assert f"{expected['cutoff']['sensitivity']:.3f}"[1:] in table(example, "split").inner_text()


def test_a_typed_range_gives_the_partial_area(example):
    example.click("#tab-compare")
    example.fill("#section-partial input[name=partial]", "80%-100%")
    example.press("#section-partial input[name=partial]", "Enter")
    low, high = analyze_example(partial=(0.8, 1)).to_dict()["markers"][0]["partial"]["ci"]
    assert f"[{low:.3f}, {high:.3f}]".replace("0.", ".") in table(example, "partial_areas").inner_text()


def test_heavy_weights_resample_as_in_the_library(app, tmp_path):
    rows = "".join(f"0,{score},{90_000 - 9000 * score}\n1,{score},{9000 * score}\n" for score in range(1, 10))
    (path := tmp_path / "counts.csv").write_text(f"ill,score,count\n{rows}")
    app.set_input_files("#data-file", path)
    app.select_option("select[name=state]", "ill")
    app.check("input[name=marker][value=score]")
    app.get_by_role("button", name="Yes, count").click()
    app.click("#tab-cutoffs")
    report = rocwise.analyze(path, state="ill", markers={"score": "high"}, weight="count")
    validated = report.to_dict()["markers"][0]["youden"]["validated"]
    assert f"{validated['sensitivity']:.3f}"[1:] in table(app, "validated_cutoffs").inner_text()


def test_a_cutoff_in_other_units_is_asked_about(example):
    set_option(example, "thresholds:screen_long", "1000")
    answer = example.get_by_role("button", name="I meant 10")
    answer.wait_for()
    assert not table(example, "cutoffs").count()
    answer.click()
    assert "≥ 10" in table(example, "cutoffs").inner_text()
