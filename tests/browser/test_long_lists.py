"""A list of thousands of columns is built when it is used."""

from support.pages import choose, open_file, press, settle

NAMES = [f"g{number}" for number in range(1100)]


def test_a_long_list_offers_every_column_and_keeps_its_choice(app):
    rows = [[*(row + number % 3 for number in range(len(NAMES))), row // 12, row % 2] for row in range(24)]
    open_file(app, "\n".join(",".join(map(str, row)) for row in [[*NAMES, "site", "ill"], *rows]).encode())
    choose(app, "ill", {})
    app.select_option("[name=study_kind]", "binary")
    app.check("input[name=marker][value=g1]")
    press(app, "#tab-subgroups")
    group = app.locator("select[name=group]")
    assert group.locator("option").count() < len(NAMES)
    group.focus()
    group.select_option("site")
    settle(app)
    assert group.locator("option").count() > len(NAMES)
    press(app, "#tab-summary")
    press(app, "#tab-subgroups")
    assert (group.input_value(), app.input_value("select[name=state]")) == ("site", "ill")
