"""A seeded search over made-up studies and combinations of settings. Each must give a sound report or a refusal.

For a longer search than the tests make: `python -m support.combinations FIRST_SEED LAST_SEED`.
"""

import csv
import html
import io
import json
import random
import re
import sys
import tempfile
import traceback
from pathlib import Path

import rocwise
from rocwise.analyses.contents import SECTIONS
from rocwise.document.blocks import for_submission
from rocwise.export import formats, text
from rocwise.i18n import Translator
from support.screens import Screens

DESIGNS = ("binary", "binary", "binary", "binary", "survival", "survival", "readers", "screening", "counts")
UNFILLED = re.compile(r"[{}]|\b(nan|NaN|None(?!\s+(was|of))|inf)\b|\w\(.*?=.*?\) object|(?<!\.)\.\.(?!\.)")
TO_OUR_USER = re.compile(r"\b([Yy]our?|[Pp]lease|Choose|Give|Tick|Click|Try)\b| --[a-z]|\b(בחרו|סמנו|לחצו|נסו)\b")


def made_up(draw, rows):
    """A row per visit, with a column for every role."""
    gaps, share, strength = draw.choice([0, 0, 0.15]), draw.choice([0.5, 0.3, 0.15]), draw.choice([0, 1, 1, 2, 6])
    table = []
    for row in range(rows):
        if row % 2 == 0:
            is_case = row < 8 or (row >= 16 and draw.random() < share)
            subject = {
                "y": "yes" if is_case else "no",
                "fate": "dead" if is_case else draw.choice(["alive", "alive", "moved"]),
                "days": draw.randint(1, 60) if is_case else draw.randint(5, 120),
                "family": row // 2,
                "sex": draw.choice("FM"),
                "site": draw.choice(["north", "south"]),
                "age": draw.randint(20, 80),
            }
        shift = strength * is_case
        markers = {
            "a": round(draw.gauss(10 + shift, 1), 2),
            "b": round(draw.lognormvariate(3 - shift / 2, 0.7), 1),
            "grade": min(5, max(1, round(draw.gauss(2.5 + shift, 1)))),
            "swab": "Positive" if draw.gauss(shift, 1) > 0.5 else "Negative",
            "film": int(draw.gauss(shift, 1) > 0.8),
            "share": f"{min(99, max(1, round(draw.gauss(35 + 12 * shift, 12))))}%",
        }
        kept = {name: "" if draw.random() < gaps else value for name, value in markers.items()}
        table.append(subject | kept | {"w": draw.choice([1, 1, 2, 3])})
    return table


def readings(draw, subjects):
    strength = draw.choice([0, 1, 2, 6])
    return [
        {"y": "yes" if subject % 2 else "no", "family": subject, "doctor": reader, "scan": scan, "age": 20 + subject}
        | {"a": round(draw.gauss(10 + strength * (subject % 2), 1), draw.choice([0, 1]))}
        for subject in range(subjects)
        for reader in ("Ann", "Bo", "Cy")
        for scan in ("CT", "MRI")
    ]


def _some(draw, choices, chance):
    return {name: value for each in choices if draw.random() < chance for name, value in each.items()}


def _looks(draw, design, markers):
    first = next(iter(markers), "a")
    choices = [
        {"language": "he"},
        {"language": "he"},
        {"style": "medical"},
        {"style": "medical"},
        {"decimals": draw.choice([2, 3, 4])},
        {"group_names": ["Sepsis", "No sepsis"]},
        {"confidence": 0.9},
        {"figure_width": draw.choice([60, 85, 180]), "figure_font_size": draw.choice([6, 9, 14])},
        {"figure_percent": True},
        {"figure_x_axis": "specificity"},
        {"figure_legend": draw.choice(["inside", "below"])},
        {"greyscale": True},
    ]
    if design != "counts":
        choices += [{"units": {first: "mg/L"}}, {"labels": {first: "Serum <A> & β"}}]
    keys = [each.key for each in SECTIONS if design in each.designs]
    return _some(draw, choices + [{"contents": {draw.choice(keys or ["area"]): place}} for place in _PLACES], 0.22)


_STRATA = {"a": [10, 11], "b": [10, 25], "grade": [2, 4], "share": ["30%", "45%"]}
_PLACES = ("report", "supplement", "neither")
_OPTIONAL = [each.key for each in SECTIONS if each.optional and "binary" in each.designs]


def _of_binary(draw, markers):
    first, last = next(iter(markers)), list(markers)[-1]
    return [
        {"missing_rows": "per_marker"},
        {"missing_rows": "per_marker"},
        *({"strata": {name: limits}} for name, limits in _STRATA.items() if name in markers),
        {"split": "site", "training": "north"},
        {"group": "sex"},
        {"combine": [*markers, *draw.choice([["age"], ["sex"]])]},
        {"base": draw.choice([["age"], ["age", "sex"]])},
        {"covariates": draw.choice([["age"], ["sex"], ["age", "sex"]])},
        {"validate_on": "second.csv"},
        {"baseline": draw.sample(["age", "sex", "site", "a", "share"], 2)},
        {"prevalence": 0.1},
        {"pre_test": 0.2},
        {"partial": [0.8, 1]},
        {"at_specificity": 0.9},
        {"interval": draw.choice(["delong", "logit", "score"])},
        {"figure_panels": True},
        {"include": draw.sample(_OPTIONAL, 2)},
        {"include": draw.sample(_OPTIONAL, 4)},
        *([{"probabilities": ["share"]}] if "share" in markers else []),
        *([{"margin": 0.1, "comparator": first}, {"reference_marker": last}] if first != last else []),
    ]


def study(seed):
    """The rows of each file by its name, and the keywords."""
    draw = random.Random(seed)
    design = draw.choice(DESIGNS)
    rows = made_up(draw, draw.choice([24, 60, 60, 140]))
    pool = {"a": "high", "b": "low", "grade": "high", "swab": "high", "film": "high", "share": "high"}
    markers = {name: pool[name] for name in draw.sample(list(pool), draw.choice([1, 2, 2, 3, 4]))}
    keywords = {"state": "y", "positive": "yes", "markers": markers}
    choices = [
        {"where": draw.choice(["age > 30", "sex == 'F' or age < 60", "a > 9"])},
        {"weight": "w"},
        {"cluster": "family"},
        {"cluster": "family", "one_row": draw.choice(["first", "last", "max"])},
    ]
    of_markers = [
        {"computed": {"ratio": "a / b"}, "markers": markers | {"ratio": "high"}},
        {"computed": {"raised": "a > 10.5"}, "markers": markers | {"raised": "high"}},
        {"criterion": draw.choice(["corner", "cost", "sensitivity", "specificity"])},
        {"figure_colours": {next(iter(markers)): "#123456"}},
        *([{"thresholds": {"a": 10.5}}] if "a" in markers else []),
    ]
    if design == "binary":
        choices += of_markers + _of_binary(draw, markers)
        keywords["bootstrap"] = draw.choice([0, 100, 100])
    elif design == "survival":
        choices += [*of_markers, {"baseline": ["age", "sex"]}]
        keywords |= {"state": "fate", "positive": "dead", "time": "days", "horizons": draw.choice([[30], [20, 45]])}
        keywords |= draw.choice([{"negative": ["alive", "moved"]}, {"negative": ["alive"], "competing": ["moved"]}])
    elif design == "readers":
        rows, markers = readings(draw, draw.choice([8, 30])), {"a": "high"}
        keywords |= {"markers": markers, "reader": "doctor", "modality": "scan", "cluster": "family"}
        choices = [{"where": "age > 21"}, {"where": "doctor != 'Cy'"}, {"margin": 0.1, "comparator": "CT"}]
        choices += [{"algorithm": "Cy"}, {"computed": {"twice": "a * 2"}, "markers": {"twice": "high"}}]
    elif design == "screening":
        keywords = {"state": "y", "positive": "yes", "screening": True}
        choices += [{"computed": {"ratio": "a / b"}}, {"interval": "logit"}]
    else:
        rows = [{"grade": n, "ill": draw.randint(0, 9 * n), "well": draw.randint(1, 50 // n)} for n in range(1, 6)]
        keywords = {"cases_column": "ill", "controls_column": "well", "counts_of": "grade", "bootstrap": 100}
        choices = [{"strata": {"grade": [2, 4]}}, {"where": "grade > 1"}, {"include": draw.sample(_OPTIONAL, 3)}]
    keywords |= _some(draw, choices, 0.13 if design == "binary" else 0.25)
    keywords |= _looks(draw, design, keywords.get("markers", {}))
    if "ratio" not in keywords.get("markers", ()) and design != "screening" and "ratio" in keywords.get("computed", ()):
        del keywords["computed"]
    return {"study.csv": rows, "second.csv": made_up(draw, 60)}, keywords


def as_csv(rows):
    written = io.StringIO()
    writer = csv.DictWriter(written, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return written.getvalue()


def assert_absent(pattern, written):
    found = pattern.search(written)
    assert found is None, f"{found[0]!r} in {written[max(0, found.start() - 70) : found.end() + 40]!r}"


def worded(error):
    for language in ("en", "he"):
        assert_absent(UNFILLED, error.explained(Translator(language), lambda _: "x"))
    return error.code


def through_the_library(seed, folder, kinds=formats.FORMATS):
    """The report's JSON, or the code of its refusal."""
    files, keywords = study(seed)
    for name, rows in files.items():
        (folder / name).write_text(as_csv(rows), encoding="utf-8")
    if "validate_on" in keywords:
        keywords["validate_on"] = folder / keywords["validate_on"]
    try:
        report = rocwise.analyze(folder / "study.csv", **keywords, dpi=72)
    except rocwise.InputError as error:
        return worded(error)
    found = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    assert_absent(UNFILLED, report.text())
    assert_absent(TO_OUR_USER, text.render(for_submission(report._document)))
    repr(report)
    for kind in kinds:
        try:
            report.export(folder / f"report.{kind}")
        except rocwise.InputError as error:
            worded(error)
    saved = report.export(folder / "saved.json")
    assert rocwise.analyze(folder / "study.csv", saved=saved).to_dict() == report.to_dict()
    return found


def through_the_page(seed):
    """The page after every tab has been seen, or with its refusal."""
    files, keywords = study(seed)
    page = Screens().edit("@language", keywords.get("language", "en")).open(as_csv(files["study.csv"]))
    edits = [{"name": name, "value": value} for name, value in keywords.items() if name != "validate_on"]
    for edit in edits:
        page.ask("edit", edits=[edit])
    if "validate_on" in keywords:
        second = as_csv(files["second.csv"]).encode()
        page.ask("open_validation", second, name="second.csv", size=len(second), number=9)
    chosen = page.bridge.session.settings
    for tab in re.findall(r'id="tab-(\w+)"', "".join(each for each in page.shown.values() if isinstance(each, str))):
        page.edit("@tab", tab).finish()
        shown = re.sub(r"<(script|style|code|math)\b.*?</\1>|<.*?>", " ", page.shown["report"], flags=re.DOTALL)
        assert_absent(UNFILLED, html.unescape(shown).replace("None", ""))
    for name in ("@undo",) * 3 + ("@redo",) * 3:
        page.edit(name, True)
    assert page.bridge.session.settings == chosen
    page.finish().bridge.export([], "docx")
    return page


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as folder:
            try:
                kinds = ("docx", "xlsx", "R", "sps", *random.Random(seed).sample(formats.FORMATS, 1))
                found = through_the_library(seed, Path(folder), kinds if seed % 4 == 0 else kinds[1:4])
                print(seed, found if isinstance(found, str) else "sound", flush=True)
                if seed % 3 == 0:
                    through_the_page(seed)
            except Exception:
                print(seed, "FAULT", study(seed)[1], traceback.format_exc(limit=-3), flush=True)
