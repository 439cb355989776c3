"""The tutorial's steps work, and what it quotes is what the reader sees."""

import json
import re

import docx

from tools.pictures import DOCS, MANUSCRIPT, follow_tutorial

TUTORIAL = (DOCS / "tutorial.md").read_text(encoding="utf-8")


def plain(text):
    """With ordinary spaces, and without the invisible marks that keep a formula on one line."""
    return " ".join(text.replace("\u2060", "").split())


def test_the_tutorial_leads_from_a_file_to_a_manuscript(app, tmp_path):
    seen = plain(" ".join(app.inner_text("body") for _ in follow_tutorial(app, tmp_path)))
    labels = re.findall(r"\*\*(.+?)\*\*", TUTORIAL)
    numbers = re.findall(r"(?<!\d)\.\d{3}", TUTORIAL)
    assert labels
    assert numbers
    assert [each for each in labels + numbers if each not in seen] == []

    quoted = plain(" ".join(re.findall(r"^> (.+)", TUTORIAL, re.MULTILINE)))
    assert quoted.startswith("At the prespecified cut-off")
    assert quoted in plain(" ".join(each.text for each in docx.Document(tmp_path / MANUSCRIPT).paragraphs))
    assert json.loads((tmp_path / "analysis.json").read_bytes())["settings"]["figure_width"] == 85
