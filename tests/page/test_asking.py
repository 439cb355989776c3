"""Questions in the page: all at once, no result until the last is answered, and each answer can be taken back."""

import re

from support.binary_files import sav
from support.reading import xlsx
from support.screens import Screens

ROWS = [(row // 2, row % 2, row + 12 * (row % 2)) for row in range(24)]
CSV = "id,ill,score\n" + "".join(f"{subject},{ill},{score}\n" for subject, ill, score in ROWS) + "12,0,999\n"
PASTED = "ill\tscore\n" + "".join(f"{ill}\t{score}\n" for _, ill, score in ROWS) + "0\t999\n"


def chosen(data, name="study.csv"):
    return Screens().open(data, name).edit("state", "ill").tick("score")


def open_questions(page):
    return re.findall('<li data-code="(.*?)"', page.shown["report"])


def test_no_result_until_every_question_is_answered():
    page = chosen(CSV)
    assert open_questions(page) == ["questions.missing_code", "questions.repeated_subjects"]
    assert page.answer("No, each row is a different person").aucs == {}
    assert page.answer("Treat 999 as missing").state == "done"
    assert "Codes for missingscore: 999" in page.text("sidebar")
    assert open_questions(page.answer("Take back")) == ["questions.missing_code"]


def test_choosing_a_direction_declares_it():
    page = chosen("ill,score\n" + "".join(f"{1 - ill},{score}\n" for _, ill, score in ROWS))
    assert open_questions(page) == ["questions.direction"]
    assert page.edit("direction:score", "high").aucs["score"] < 0.5


def test_a_new_paste_is_asked_afresh():
    page = chosen(PASTED, "").answer("Treat 999 as missing")
    assert page.open(PASTED, "").state == "done"
    assert open_questions(page.open(PASTED + "1\t7\n", "")) == ["questions.missing_code"]


def test_no_weight_switches_off_the_files_own():
    page = Screens().open(sav([(ill, score, "a", 3) for _, ill, score in ROWS]), "study.sav")
    page.edit("state", "state").edit("positive", "1").tick("screening_score")
    assert "included 72 participants" in page.text()
    assert "included 24 participants" in page.edit("weight", "").text()
    assert "included 72 participants" in page.edit("weight", "count").text()


def test_an_answer_about_the_file_reads_it_again_and_keeps_the_choices():
    rows = [["ill", "score"], *([ill, score] for _, ill, score in ROWS)]
    data = xlsx(
        lambda _, sheet: sheet.set_row(3, options={"hidden": True}), All=[[*row, 1] for row in rows], Clean=rows
    )
    page = chosen(data, "study.xlsx")
    while page.state != "done":
        page.press(open_questions(page)[0])
    assert list(page.aucs) == ["score"]
    assert "was excluded (hidden in the spreadsheet" in page.edit("sheet", "All").edit("hidden_rows", "exclude").text()


def test_a_split_waits_for_its_training_set():
    page = chosen("ill,score,part\n" + "".join(f"{ill},{score},{part}\n" for _, ill, score in ROWS for part in "ab"))
    (code,) = open_questions(page.edit("split", "part"))
    assert page.press(code).state == "done"
