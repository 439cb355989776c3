from rocwise.api.calculators import plan_study
from support.pages import open_view, serious_axe_findings, set_option, settle
from support.studies import analyze_example


def check_shown(page, table, value):
    page.locator(f"figure.table[data-name={table}]", has_text=f"{abs(value):.3f}"[1:]).wait_for()
    assert serious_axe_findings(page) == []


def test_the_binormal_curve_is_drawn_when_unfolded(example):
    example.click("#section-binormal summary")
    example.wait_for_selector("figure[data-name=binormal] svg")
    check_shown(example, "binormal", analyze_example(include="binormal").to_dict()["markers"][0]["binormal"]["auc"])


def test_typing_a_margin_tests_against_it(example):
    example.click("#tab-compare")
    example.fill("input[name=margin]", "0.15")
    example.press("input[name=margin]", "Enter")
    example.get_by_role("button", name="Compare with").first.click()
    example.wait_for_selector("figure[data-name=margin] svg")
    chosen = example.input_value("select[name=comparator]")
    check_shown(
        example, "margin_tests", analyze_example(margin=0.15, comparator=chosen).to_dict()["margin_tests"][0]["p"]
    )


def test_delongs_interval_is_chosen_beside_the_table(example):
    set_option(example, "interval", "delong")
    settle(example)
    low = analyze_example(bootstrap=0).to_dict()["markers"][0]["ci_delong"][0]
    assert f"{low:.3f}"[1:] in example.locator(".card .headline").first.inner_text()


def test_choosing_a_column_compares_its_subgroups(example):
    example.click("#tab-subgroups")
    example.select_option("#report select[name=group]", "clinic")
    example.wait_for_selector("figure[data-name=groups] svg")
    check_shown(example, "group_comparisons", analyze_example(group="clinic").to_dict()["group_comparisons"][0]["p"])


def test_a_plan_follows_its_form_and_survives_an_impossible_one(app):
    open_view(app, "plan")
    app.get_by_text(f"You need {plan_study().to_dict()['cases']} cases").wait_for()
    assert not app.locator("input[name=second_auc]").count()
    app.select_option("select[name=goal]", "paired")
    app.get_by_text(f"You need {plan_study(goal='paired').to_dict()['cases']} cases").wait_for()
    app.fill("input[name=second_auc]", "0.7")
    app.press("input[name=second_auc]", "Enter")
    app.get_by_text("The two AUCs are equal").wait_for()
    assert app.input_value("select[name=goal]") == "paired"
