from support.pages import aucs, choose, open_file, press, serious_axe_findings, settle

ROWS = "".join(f"{20 + row},{row % 7 + 3 * (row % 2)},{row % 2}\n" for row in range(60))


def test_a_condition_is_taken_as_typed_even_if_its_button_is_pressed_at_once(app):
    open_file(app, f"age,x,y\n{ROWS}".encode())
    choose(app, "y", {"x": "high"})
    before = aucs(app)
    press(app, "#tab-data")
    app.select_option("[name='draft:column']", "age")
    app.fill("[name='draft:value']", "50")
    app.get_by_role("button", name="Add the condition").click()
    settle(app)
    assert "The filter keeps 30 of 60 rows." in app.inner_text(".builder")
    assert serious_axe_findings(app) == []
    press(app, ".in-force button")
    press(app, "#tab-summary")
    assert aucs(app) == before
