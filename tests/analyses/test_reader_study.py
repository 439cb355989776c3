"""Reader studies: MRMCaov's answers, every layout, and the designs that are refused."""

import json

import numpy as np
import pytest

import rocwise
from rocwise.data.example_readers import reader_choices, reader_columns
from rocwise.data.study.offers import design_offers
from rocwise.i18n import Translator
from rocwise.stats.student import critical_t
from support.running_scripts import run_r

READERS, SUBJECTS = ["R1", "R2", "R3", "R10"], 40
LONG = {"state": "truth", "markers": {"rating": "high"}, "reader": "reader", "modality": "modality", "cluster": "case"}


def grid(modalities=("CT", "MRI")):
    """The outcomes, each session's ratings, and an algorithm's scores."""
    random, truth = np.random.RandomState(3), np.arange(SUBJECTS) % 2
    shared = truth + random.normal(size=SUBJECTS)
    sessions = {
        (reader, modality): np.rint(10 + shared + 0.4 * place * truth + random.normal(size=SUBJECTS))
        for place, modality in enumerate(modalities)
        for reader in READERS
    }
    return truth, sessions, (20 + shared + truth + random.normal(size=SUBJECTS)).round(2)


def long_rows(modalities=("CT", "MRI")):
    truth, sessions, ai = grid(modalities)
    return [
        {"case": f"s{at}", "reader": reader, "modality": how, "truth": truth[at], "rating": ratings[at], "ai": ai[at]}
        for (reader, how), ratings in sessions.items()
        for at in range(SUBJECTS)
    ]


def analyze(rows, **keywords):
    return rocwise.analyze({key: [row[key] for row in rows] for key in rows[0]}, **{**LONG, **keywords})


def found(report):
    return report.to_dict()["reader_study"]


def refusal(rows, **keywords):
    with pytest.raises(rocwise.InputError) as caught:
        analyze(rows, **keywords)
    return caught.value


def assert_holds(ours, theirs, tolerance=1e-9):
    """Every entry of `theirs`."""
    if isinstance(theirs, dict):
        for key, each in theirs.items():
            assert_holds(ours[key], each, tolerance)
    elif isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            assert_holds(*pair, tolerance)
    else:
        assert ours == (theirs if isinstance(theirs, str) else pytest.approx(theirs, abs=tolerance))


def test_van_dykes_study_as_mrmcaov_has_it(shared):
    stem = shared / "reference/further/readers_vandyke"
    keywords, expected = (json.loads(stem.with_suffix(f".{each}.json").read_text()) for each in ("study", "expected"))
    assert_holds(rocwise.analyze(stem.with_suffix(".csv"), **keywords).to_dict(), expected)


def test_every_layout_gives_the_same_result():
    truth, sessions, _ = grid()
    expected = found(analyze(long_rows()))
    assert [each["name"] for each in expected["readers"]][:4] == READERS
    shuffled = [long_rows()[at] for at in np.random.RandomState(1).permutation(len(sessions) * SUBJECTS)]
    assert_holds(found(analyze(shuffled)), expected, 1e-12)

    columns = {f"{reader}_{modality}": ratings for (reader, modality), ratings in sessions.items()}
    wide = {"state": "truth", "markers": list(columns)}
    roles = {
        key: {name: name.split("_")[side] for name in columns} for side, key in enumerate(("reader_of", "modality_of"))
    }
    assert_holds(found(rocwise.analyze({"truth": truth, **columns}, **wide, **roles)), expected, 1e-12)

    by_reader = [
        {
            "case": at,
            "reader": reader,
            "truth": truth[at],
            **{each: sessions[reader, each][at] for each in ("CT", "MRI")},
        }
        for reader in READERS
        for at in range(SUBJECTS)
    ]
    assert_holds(found(analyze(by_reader, markers=["CT", "MRI"], modality=None)), expected, 1e-12)


def test_lower_ratings_can_point_to_a_case():
    mirrored = [{**row, "rating": 100 - row["rating"]} for row in long_rows()]
    assert_holds(found(analyze(mirrored, markers={"rating": "low"})), found(analyze(long_rows())), 1e-12)


def test_column_names_are_offered_both_ways_round_and_never_assumed():
    truth, sessions, ai = grid()
    columns = {f"reader_{reader}_{modality}": ratings for (reader, modality), ratings in sessions.items()}
    data, keywords = {"truth": truth, "ai": ai, **columns}, {"state": "truth", "markers": [*columns, "ai"]}
    with pytest.raises(rocwise.InputError) as caught:
        rocwise.analyze(data, **keywords, algorithm="ai")
    first, second, _ = caught.value.notice.fixes
    assert (first.values["modalities"], second.values["readers"]) == (["CT", "MRI"], ["CT", "MRI"])
    assert len(found(rocwise.analyze(data, **keywords, algorithm="ai", **first.changes))["algorithm"]) == 2


def test_the_area_under_a_mean_curve_is_the_mean_area():
    for modality in analyze(long_rows()).reader_study.modalities:
        rates, sensitivities = modality.curve
        assert np.trapezoid(sensitivities, rates) == pytest.approx(modality.mean.value, abs=1e-12)


def test_an_algorithm_is_a_modality_that_every_reader_rates_alike():
    """That arrangement of the two-modality model is the published way to test a standalone algorithm."""
    rows = long_rows(["CT"])
    (ours,) = found(analyze(rows, markers=["rating", "ai"], algorithm="ai"))["algorithm"]
    copies = [{**row, "modality": "AI", "rating": row["ai"]} for row in rows]
    as_modality = found(analyze(copies + rows))
    (theirs,) = as_modality["differences"]
    assert_holds(ours, {key: theirs[key] for key in ("difference", "se", "ci", "df", "p")})


def test_an_algorithm_as_a_column_or_as_a_reader():
    rows = long_rows()
    expected = found(analyze(rows, markers=["rating", "ai"], algorithm="ai"))
    once = [{**row, "ai": row["ai"] if at < SUBJECTS else None} for at, row in enumerate(rows)]
    assert_holds(found(analyze(once, markers=["rating", "ai"], algorithm="ai")), expected, 1e-12)
    for modality in (None, "standalone", "CT"):
        own = [{**row, "reader": "ai", "modality": modality, "rating": row["ai"]} for row in rows[:SUBJECTS]]
        assert_holds(found(analyze(rows + own, algorithm="AI")), expected, 1e-12)


def test_non_inferiority_asks_for_the_comparator_and_agrees_with_the_interval():
    rows = long_rows()
    assert refusal(rows, margin=0.05).code == "readers.margin.which"
    (difference,) = found(analyze(rows))["differences"]
    low = difference["ci"][0]  # of CT less MRI
    for margin, is_shown in ((-low + 1e-6, True), (-low - 1e-6, False)):
        (test,) = found(analyze(rows, margin=margin, comparator="mri"))["margin_tests"]
        assert (test["name"], test["is_shown"], test["p"]) == ("CT", is_shown, pytest.approx(0.025, abs=1e-5))
    (turned,) = found(analyze(rows, margin=0.05, comparator="CT"))["margin_tests"]
    assert turned["ci"] == pytest.approx([-end for end in reversed(difference["ci"])])


def test_several_tests_against_a_margin_share_the_level():
    tests = found(analyze(long_rows(["A", "B", "C"]), margin=0.05, comparator="A"))
    first = tests["margin_tests"][0]
    reach = critical_t(0.975, first["df"]) * tests["differences"][0]["se"]
    assert first["ci"] == pytest.approx([first["difference"] - reach, first["difference"] + reach])


def test_an_incomplete_design_is_refused_and_its_missing_cells_are_named():
    rows = long_rows()
    rows[SUBJECTS + 7]["rating"] = None
    del rows[-1]
    error = refusal(rows)
    assert "missing: reader R2, modality CT, subject s7; reader R10, modality MRI, subject s39" in str(error)
    report = analyze(rows, **error.notice.fixes[0].changes)
    assert "Another 2 subjects lacked a reading" in report.findings
    complete = [row for row in rows if row["case"] not in ("s7", "s39")]
    assert_holds(found(report), found(analyze(complete)), 1e-12)


def test_the_subject_column_is_asked_for_with_no_answer_that_joins_rows():
    assert [fix.changes for fix in refusal(long_rows(), cluster=None).notice.fixes] == [{"cluster": "case"}]


def test_a_gap_in_a_readers_column_is_refused_too():
    truth, sessions, _ = grid(["CT"])
    columns = {reader: ratings for (reader, _), ratings in sessions.items()}
    columns["R3"][4] = np.nan
    with pytest.raises(rocwise.InputError, match="reader R3, row 5"):
        rocwise.analyze({"truth": truth, **columns}, state="truth", markers=READERS, reader_of={r: r for r in READERS})


def changed(**cells):
    first, *rest = long_rows()
    return [{**first, **cells}, *rest]


@pytest.mark.parametrize(
    ("rows", "keywords", "code"),
    [
        (long_rows()[SUBJECTS:], {}, "readers.not_crossed"),
        (long_rows()[SUBJECTS:], {"drop_incomplete": True}, "readers.not_crossed"),
        (long_rows() + long_rows()[:1], {}, "readers.repeated"),
        (long_rows(), {"modality": None}, "readers.repeated_one_modality"),
        (long_rows(), {"cluster": None, "ignored_columns": "case"}, "study.choose_subject"),
        (long_rows(), {"markers": ["rating", "ai"]}, "readers.one_rating"),
        (long_rows(), {"algorithm": "nobody"}, "readers.no_such_algorithm"),
        (long_rows(), {"weight": "rating"}, "design.other_setting"),
        (long_rows(["CT"]), {"margin": 0.05}, "readers.margin.nothing"),
        (long_rows()[:SUBJECTS], {}, "readers.too_few"),
        (changed(truth=1), {}, "readers.two_states"),
        (changed(reader=None), {}, "readers.blank"),
        (changed(modality=None), {}, "readers.blank"),
        (changed(case=None), {}, "readers.blank"),
        (changed(ai=1.0), {"markers": ["rating", "ai"], "algorithm": "ai"}, "readers.varying_algorithm"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_analysed_is_named(rows, keywords, code):
    error = refusal(rows, **keywords)
    assert error.code == code
    assert error.notice.text(Translator("he"))


@pytest.mark.parametrize("rating", [lambda row: row["truth"], lambda row: row["ai"], lambda row: 3])
def test_copied_readings_have_no_test_and_no_traceback(rating):
    report = analyze([{**row, "rating": rating(row)} for row in long_rows()], margin=0.05, comparator="CT")
    assert found(report)["p"] is None
    assert "was not tested" in report.text()


def test_pooled_readings_are_offered_the_design():
    study = analyze(long_rows(), reader=None, modality=None)._analysis.study
    (offer,) = design_offers(study.table, study.options)
    assert offer.fixes[0].changes == {"reader": "reader", "modality": "modality", "cluster": "case"}


@pytest.mark.parametrize("style", ["apa", "medical"])
@pytest.mark.parametrize("language", ["en", "he"])
def test_the_example_in_each_style_and_language(language, style):
    words = Translator(language)
    keywords = {"margin": 0.05, "comparator": "CT"}
    report = rocwise.analyze(reader_columns(words), **reader_choices(words), **keywords, language=language, style=style)
    mean = report.reader_study.modalities[0].mean.value
    assert (f"{mean:.2f}" in report.findings) == (style == "medical")
    assert f"{mean:.2f}"[1:] in report.findings
    assert "Hillis" in report.text()


@pytest.mark.native
def test_the_r_script_repeats_the_analysis(tmp_path):
    report = analyze(long_rows(["A", "B", "C"]), markers=["rating", "ai"], algorithm="ai", confidence=0.9)
    ours, (theirs, _) = found(report), run_r(report, tmp_path, ("means", "overall", "differences", "algorithm"))
    assert_holds(ours, {"f": theirs["overall"][0]["f"], "p": theirs["overall"][0]["p"]})
    for key, own, estimate in (
        ("means", "modalities", "auc"),
        *((k, k, "difference") for k in ("differences", "algorithm")),
    ):
        rows = [{estimate: row["estimate"], "df": row["df"], "ci": [row["low"], row["high"]]} for row in theirs[key]]
        assert_holds(ours[own], rows, 1e-7)


def test_the_report_quotes_the_logit_interval_of_a_mean(shared):
    folder = shared / "reference/further"
    keywords = json.loads((folder / "readers_vandyke.study.json").read_text())
    report = rocwise.analyze(folder / "readers_vandyke.csv", **keywords)
    assert "a mean of .90, 95% CI [.80, .95]" in report.findings
    assert "the symmetric one is [.825, .969] and [.894, .987]" in " ".join(report.text().split())
