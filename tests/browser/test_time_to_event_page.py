from support.pages import press, serious_axe_findings, settle


def test_from_the_kind_of_study_to_curves_with_numbers_at_risk(example):
    example.select_option("select[name=study_kind]", "survival")
    settle(example)
    assert example.locator("[data-result=auc]").count() == 0
    press(example, "#step-state button:has-text('made-up example')")
    assert example.locator("[data-result=auc][data-marker=peptide]").count() == 3
    press(example, "#tab-cutoffs")
    example.wait_for_selector("figure[data-name=incidence-1] svg :text('No. at risk')")
    assert serious_axe_findings(example) == []
