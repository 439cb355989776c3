"""The manuscript as an editor reads it: its length, its citations, its style and what it leaves out."""

import io
import re
import zipfile
from functools import cache

import numpy as np
import pytest

import rocwise
from rocwise.analyses.common.bibliography import vancouver
from rocwise.document.blocks import Figure, Paragraph, ReportTable, for_submission, numbered, printed
from rocwise.document.text import plain
from rocwise.export import text
from rocwise.i18n import references
from support.documents import exported, text_under
from support.every_analysis import full_report
from support.studies import analyze_groups, refused

NAMES = {"group_names": ("Cirrhosis", "No cirrhosis"), "units": {"m0": "mg/dL"}}


def study(markers):
    random, ill = np.random.RandomState(2), np.arange(120) % 3 == 0
    values = (random.normal(size=(markers, 120)) + np.linspace(1.6, 0.1, markers)[:, None] * ill + 6).round(2)
    values[np.arange(markers), np.arange(markers)] = np.nan
    columns = {f"m{place}": each for place, each in enumerate(values)}
    return {"ill": ill, "site": np.arange(120) % 2, **columns}, dict.fromkeys(columns, "high")


def analyze(markers, **keywords):
    data, directions = study(markers)
    return rocwise.analyze(data, state="ill", markers=directions, **{"bootstrap": 50, **NAMES, **keywords})


@cache
def everything(style):
    return full_report(style=style, split=None, training=None, bootstrap=100)._document


def numbers(document):
    return {block.name: number for block, number in numbered(document.blocks) if isinstance(block, ReportTable)}


def paragraphs(document, role):
    return [each.text for each in printed(document.blocks) if isinstance(each, Paragraph) and each.role == role]


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("style", ["apa", "medical"])
@pytest.mark.parametrize("markers", [6, 9])
def test_results_of_many_markers_stay_within_250_words(markers, style, language):
    labels = {f"m{place}": f"Serum marker {place} at the first outpatient visit" for place in range(markers)}
    further = {"include": ["binormal", "precision"], "group": "site", "baseline": ["site"]}
    report = analyze(markers, style=style, language=language, labels=labels, **further)
    assert 100 < len(report.findings.split()) <= 250
    assert len(re.findall(r"binormal|בינורמלי", report.text())) > markers  # what did not fit stands beside its table


def test_the_main_table_in_both_styles():
    def row(**keywords):
        report = analyze_groups(
            [4, 6, 8, 9, 10], [1, 2, 3, 5, 7], thresholds={"score": 6}, units={"score": "U/L"}, **keywords
        )
        table = next(each for each in printed(report._document.blocks) if isinstance(each, ReportTable))
        return [plain(cell) for cell in table.rows[0]]

    assert row()[:6] == ["score", "10", ".880 [.473, .984]", ".063", "≥ 6 U/L", ".800 [.284, .995]"]
    assert row(style="medical")[2:6] == ["0.88 (0.47–0.98)", "0.063", "≥ 6 U/L", "80.0% (4/5) [28.4%–99.5%]"]
    assert row(style="medical", decimals=3)[2] == "0.880 (0.473–0.984)"
    assert row(style="medical", prevalence=0.1)[7].startswith("30.8% (")  # no counts at a stated prevalence


@pytest.mark.parametrize("style", ["apa", "medical"])
def test_every_table_and_figure_is_cited_in_order(style):
    document = everything(style)
    links = [run.refers for each in paragraphs(document, "prose") for run in each if run.refers]
    kinds = {ReportTable: "table", Figure: "figure"}
    held = [kinds[type(block)] + number for block, number in numbered(document.blocks) if number]
    for series in (r"table\d+", r"figure\d+", r"tableS\d+", r"figureS\d+"):
        own, cited = ([each for each in names if re.fullmatch(series, each)] for names in (held, links))
        places = [own.index(each) for each in cited]
        assert places == sorted(set(places))
        assert (cited[:1], cited[-1:]) == (own[:1], own[-1:])


def test_words_cross_references_all_lead_to_a_caption():
    with zipfile.ZipFile(io.BytesIO(exported("docx", analyze(3)._document))) as package:
        body = package.read("word/document.xml").decode()
    assert (
        {"_Ref_table1", "_Ref_tableS1"}
        <= set(re.findall(r" REF (\w+)", body))
        <= set(re.findall(r'w:name="(\w+)"', body))
    )


def test_the_medical_style_holds_throughout():
    document = everything("medical")
    body = text.render(for_submission(document)).partition("\nReferences\n")
    assert re.findall(r"(?<![\w.)\]])\.\d+|\(\w[\w &.]+, \d{4}\)", body[0]) == []
    tables = [each for each in printed(document.blocks) if isinstance(each, ReportTable)]
    texts = [*paragraphs(document, "prose"), *(cell for table in tables for cell in (*table.head, table.note))]
    assert [plain(each) for each in texts if any(run.italic and run.text == "p" for run in each)] == []


def test_references_are_numbered_as_they_are_cited():
    document = analyze(3, style="medical")._document
    methods, listed = text_under(document, "methods"), list(map(plain, paragraphs(document, "reference")))
    cited = [run for run in methods if run.cites]
    assert list(dict.fromkeys(run.text for run in cited)) == [f"[{number + 1}]" for number in range(len(listed))]
    for run in cited:
        surname = references()[run.cites]["full"].partition(",")[0]
        assert listed[int(run.text[1:-1]) - 1].startswith(f"{run.text[1:-1]}. {surname} ")


@pytest.mark.parametrize(
    ("key", "start"),
    [
        ("youden1950", "Youden WJ. Index for rating diagnostic tests. *Cancer*. 1950;3(1):32-35."),
        ("harrell1996", "Harrell FE Jr, Lee KL, Mark DB. Multivariable prognostic models: issues in"),
        ("bossuyt2015", "Bossuyt PM, Reitsma JB, Bruns DE, et al. STARD 2015: an updated list"),
        ("liu2006", "Liu JP, Ma MC, Wu CY, Tai JY. Tests"),
        ("efron1993", "Efron B, Tibshirani RJ. *An introduction to the bootstrap*. Chapman & Hall; 1993."),
    ],
)
def test_the_vancouver_form(key, start):
    assert vancouver(references()[key]).startswith(start)


def test_every_work_has_a_vancouver_form():
    for work in references().values():
        assert re.fullmatch(
            r"(?:[^,.&()]+ [^\W\d]{1,4}(?: Jr)?(?:, |\. ))+(?:et al\. )?[^&]*?\d{4}.*",
            vancouver(work).replace(" & ", " "),
        ), work


def test_nothing_submitted_speaks_to_the_analyst():
    submitted = text.render(for_submission(everything("apa")))
    assert (
        re.findall(r"Caution|\b[Yy]our?\b|\b(?:Give|Quote|Read|Check|Choose|Treat it|Use|Set|Put) \w+", submitted) == []
    )
    report = analyze(1)
    assert "Give the population’s prevalence" in " ".join(report.text().split())
    (limitations,) = paragraphs(report._document, "limitation")
    assert "chosen and evaluated in the same participants" in plain(limitations)


def test_each_analysis_goes_where_it_is_sent():
    usual = numbers(analyze(3)._document)
    assert (usual["main"], usual["comparisons"], usual["participants"]) == ("1", "2", "S1")
    contents = {"comparison": "supplement", "cutoff": "report", "area": "neither", "binormal": "supplement"}
    report = analyze(3, contents=contents)
    moved = numbers(report._document)
    assert [moved[name][0] == "S" for name in ("comparisons", "binormal", "cutoffs")] == [True, True, False]
    assert "areas" not in moved and "binormal" not in report.findings and "AUC" in report.findings
    assert analyze(2, contents={"comparison": "neither"}).comparisons == {}
    assert analyze(1, contents={"grey_zone": "report"}, min_sensitivity=0.8).grey_zone is not None


def test_a_key_of_the_contents_is_not_a_column():
    data, markers = study(1)
    assert refused(data, state="ill", markers=markers, contents={"aera": "report"}).code == "settings.not_a_choice"
    report = rocwise.analyze({**data, "Area": data["site"]}, state="ill", markers=markers, contents={"area": "report"})
    assert numbers(report._document)["areas"] == "2"


def test_a_reference_marker_is_compared_with_each_other_one_alone():
    pairs, against = (analyze(4, **each).comparisons for each in ({}, {"reference_marker": "m1"}))
    assert list(against) == [("m0", "m1"), ("m2", "m1"), ("m3", "m1")]
    forwards, backwards = pairs["m1", "m3"], against["m3", "m1"]
    assert (backwards.difference, backwards.p) == (-forwards.difference, forwards.p)
    assert tuple(backwards.ci) == (-forwards.ci.high, -forwards.ci.low)
    smallest = min(against.values(), key=lambda each: each.p)
    assert smallest.p_holm == pytest.approx(3 * smallest.p)


def test_the_groups_go_by_their_names():
    said = analyze(1).findings
    assert "39 in the Cirrhosis group and 80 in the No cirrhosis group" in said
    assert not re.search("cases|controls|a case", said)


def test_an_auc_is_not_called_larger_than_one_that_prints_the_same():
    curves = {"A": "(0.2, 0.55)", "B": "(0.45, 0.8)"}
    assert "larger area" not in rocwise.compare_curves(curves=curves).text()
    data = {"ill": [1] * 60 + [0] * 60, "a": [*range(30, 90), *range(60)], "b": [*range(30, 90), *range(60)]}
    data["b"][0], data["b"][20], data["b"][21] = 29.5, 50.5, 51.5
    report = rocwise.analyze(data, state="ill", markers=["a", "b"], include="dominance", bootstrap=0)
    assert report.markers["a"].auc != report.markers["b"].auc
    assert "Both had an AUC of .875" in " ".join(report.text().split())
