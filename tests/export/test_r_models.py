"""The R script refits the models, from the user's file or from the rows that it holds."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from support.cohorts import MODEL, analyze, as_csv, clinic

pytestmark = [pytest.mark.native, pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")]

DATA = clinic(1)
_DUMP = """
found <- c(list(coefficients = unname(coef(model))), mget(c("added", "adjusted"), ifnotfound = list(NULL)))
writeLines(jsonlite::toJSON(found, digits = NA), "found.json")
"""


def refitted(report, folder):
    script = report.export(folder / "analysis.R")
    script.write_bytes(script.read_bytes() + _DUMP.encode())
    done = subprocess.run(["Rscript", script.name], cwd=folder, capture_output=True, text=True, timeout=120)
    if "no package called" in done.stderr and "brglm2" in done.stderr:
        pytest.skip("brglm2 is not installed")
    assert done.returncode == 0, done.stderr
    assert "differ from the report" not in done.stderr
    found, model = json.loads((folder / "found.json").read_text()), report.to_dict()["combination"]
    expected = [model["intercept"], *(term["coefficient"] for term in model["terms"])]
    assert found["coefficients"] == pytest.approx(expected, rel=1e-4)
    return found


@pytest.mark.parametrize("is_from_file", [True, False])
def test_r_refits_the_models(tmp_path, is_from_file):
    data = {**DATA, "sex": ["", *DATA["sex"][1:]], "part": np.arange(160) % 3 > 0, "count": np.arange(160) % 2 + 1}
    (path := tmp_path / "study.csv").write_text(as_csv(data))
    keywords = {"combine": [*MODEL, "site"], "base": ["age", "site"], "covariates": ["age", "sex"], "weight": "count"}
    report = analyze(path if is_from_file else data, split="part", training=True, **keywords)
    found, record = refitted(report, tmp_path), report.to_dict()
    for theirs, ours in zip(found["added"], record["added_value"], strict=True):
        assert theirs.pop("marker") == ours["marker"]
        assert theirs == pytest.approx({key: ours[key] for key in theirs}, rel=1e-6)
    adjusted = [each["adjusted"]["auc"] for each in record["markers"]]
    assert [each["adjusted_auc"] for each in found["adjusted"]] == pytest.approx(adjusted)


def test_r_refits_a_separated_model_by_firths_method(tmp_path):
    report = analyze({**DATA, "sex": np.where(DATA["ill"] * DATA["crp"] > 9, "x", "y")}, combine=MODEL)
    assert report.combination.model.is_penalised
    refitted(report, tmp_path)
