"""Reader studies and screens, as the page leads through them."""

import re

import numpy as np
import pytest

from rocwise.data.example_readers import reader_columns
from rocwise.i18n import Translator
from support.screens import Screens


def as_csv(columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "\n".join(",".join(map(str, row)) for row in rows)


def noisy(names, rows=40):
    random, truth = np.random.RandomState(2), np.arange(rows) % 2
    shifts = np.linspace(1.5, 0.5, len(names))
    values = {
        name: (20 + shift * truth + random.normal(size=rows)).round(4)
        for name, shift in zip(names, shifts, strict=True)
    }
    return as_csv({"y": truth, **values})


def ranked(page):
    return re.findall(r'data-result="rank" data-marker="(.*?)"', page.shown["report"])


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("kind", ["readers", "screening"])
def test_every_tab_of_the_example(kind, language):
    page = Screens().edit("@language", language).edit("@example", kind)
    tabs = re.findall(r'id="tab-(\w+)"', page.shown["report"])
    assert tabs == ["data", "summary", *["compare"] * (kind == "readers"), "report"]
    assert [page.edit("@tab", tab).state for tab in tabs] == ["done"] * len(tabs)


def test_a_long_file_needs_only_its_kind_and_its_ratings():
    page = (
        Screens().open(as_csv(reader_columns(Translator()))).edit("state", "metastasis").edit("study_kind", "readers")
    )
    assert page.state == "ready"
    assert "Each of 6 readers rated the same 150 subjects" in page.tick("rating").text()
    assert "ai_score alone" in page.tick("ai_score").answer("ai_score is an algorithm’s score").text()
    page.edit("@tab", "compare").edit("margin", "0.05", typed=True)
    assert "MRI was non-inferior to CT" in page.answer("Compare with CT").text()


def test_a_wide_file_asks_which_half_of_a_name_is_the_reader():
    names = [f"R{reader}_{modality}" for reader in (1, 2, 3) for modality in ("CT", "MRI")]
    page = Screens().open(noisy(names)).edit("state", "y").edit("tick", names)
    assert 'data-code="readers.offer.wide"' in page.shown["sidebar"]
    page.edit("study_kind", "readers").answer("Readers: R1, R2, and R3. Modalities: CT and MRI")
    assert "Each of 3 readers rated the same 40 subjects" in page.text()
    assert len(page.edit("study_kind", "binary").aucs) == 6


def test_choosing_the_outcome_of_a_wide_table_screens_it():
    page = Screens().open(noisy([f"m{at}" for at in range(130)])).edit("state", "y")
    best = ranked(page)
    assert (page.state, len(best)) == ("done", 25)
    assert not set(ranked(page.answer("Next"))) & set(best)
    assert ranked(page.answer("Marker"))[:3] == ["m0", "m1", "m10"]
    assert ranked(page.answer("Marker"))[0] == "m99"
    assert set(ranked(page.edit("ranking_search", "M12", typed=True))) == {"m12", *(f"m{at}" for at in range(120, 130))}
    assert "No marker’s name holds" in page.edit("ranking_search", "zz", typed=True).text()

    page.edit("best", "3").answer("Analyse the best 3 in full")
    assert list(page.aucs) == best[:3]
    assert "selected from 130" in page.text()
    assert ranked(page.answer("Back to the screening").edit("ranking_search", "").edit("ranking_order", "rank")) == best


def test_a_narrow_table_is_screened_only_when_asked():
    page = Screens().open(noisy(["a", "b"])).edit("state", "y").tick("a")
    assert ranked(page) == []
    assert sorted(ranked(page.edit("study_kind", "screening"))) == ["a", "b"]
    assert list(page.edit("study_kind", "binary").aucs) == ["a"]
