"""Runs a report's scripts in R and PSPP, from the data file's folder, and holds their numbers to the report's."""

import csv
import io
import json
import shutil
import subprocess

import pytest

_DUMP = """
results <- mget(c(NAMES), ifnotfound = list(NULL))
if (exists("is_case")) results$n <- c(sum(is_case == 1), sum(is_case == 0))
writeLines(jsonlite::toJSON(results, digits = NA, null = "null"), "results.json", useBytes = TRUE)
"""


def _run(folder, program, *arguments):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def run_r(report, folder, names=("areas", "cutoffs", "comparisons")):
    """What the script found, and what it wrote to standard error."""
    script = report.export(folder / "analysis.R")
    (folder / "tested.R").write_bytes(
        script.read_bytes() + _DUMP.replace("NAMES", ", ".join(map(json.dumps, names))).encode()
    )
    done = _run(folder, "Rscript", "tested.R")
    return json.loads((folder / "results.json").read_text(encoding="utf-8")), done.stderr


def _cutoffs(record):
    return [each for each in (marker.get("chosen", marker["youden"]) for marker in record["markers"]) if each]


def check_r(report, folder):
    record, (found, messages) = report.to_dict(), run_r(report, folder)
    assert "differ from the report" not in messages
    assert found["n"] == [record["n"]["cases"], record["n"]["controls"]]
    for area, marker in zip(found["areas"], record["markers"], strict=True):
        assert area["auc"] == pytest.approx(marker["auc"], abs=1e-12)
        assert [area["low"], area["high"]] == pytest.approx(marker["ci_delong"], abs=1e-9)
    for theirs, ours in zip(found["cutoffs"] or [], _cutoffs(record), strict=True):
        keys = ("threshold", "tp", "fp", "fn", "tn", "ppv", "npv")
        assert [theirs[key] for key in keys] == pytest.approx([ours[key] for key in keys], rel=1e-9)
        for rate in ("sensitivity", "specificity"):
            assert [theirs[f"{rate}_low"], theirs[f"{rate}_high"]] == pytest.approx(ours[f"{rate}_ci"], abs=1e-8)
    for theirs, ours in zip(found["comparisons"] or [], record.get("comparisons", []), strict=True):
        keys = ("difference", "z", "p", "p_holm")
        assert [theirs[key] for key in keys] == pytest.approx([ours[key] for key in keys], abs=1e-9)
        assert [theirs["low"], theirs["high"]] == pytest.approx(ours["ci"], abs=1e-9)
    assert (folder / "Rplots.pdf").stat().st_size > 1000


def run_pspp(report, folder):
    """The output's tables, as titles and rows."""
    report.export(folder / "analysis.sps")
    done = _run(folder, "pspp", "-O", "format=csv", "analysis.sps")
    tables = []
    for row in csv.reader(io.StringIO(done.stdout)):
        if row and row[0].startswith("Table: "):
            tables.append((row[0].removeprefix("Table: "), []))
        elif row and tables:
            tables[-1][1].append(row)
    return tables


def check_pspp(report, folder):
    record, tables = report.to_dict(), run_pspp(report, folder)
    area_rows = [row for title, rows in tables if title == "Area Under the Curve" for row in rows[2:] if len(row) == 6]
    markers = sorted(record["markers"], key=lambda marker: marker["direction"] == "low")
    for row, marker in zip(area_rows, markers, strict=True):
        assert float(row[1]) == pytest.approx(marker["auc"], abs=5.1e-5)
        if marker["direction"] == "high":
            assert float(row[2]) == pytest.approx(marker["se_hanley_mcneil"], abs=5.1e-5)
    crossed = [rows for title, rows in tables if ">=" in title or "<=" in title]
    for rows, cutoff in zip(crossed, _cutoffs(record), strict=True):
        counts = [float(cell) for row in rows if len(row) > 4 and row[2] == "Count" for cell in row[3:5]]
        assert counts[:4] == [cutoff[key] for key in ("tn", "fn", "fp", "tp")]
