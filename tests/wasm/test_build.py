"""The build gives the same bytes anywhere, and ships its licences."""

import os
import shutil
import subprocess
import sys

import pytest

from tools import environment, site
from tools.cache import CACHE, ROOT

pytestmark = pytest.mark.native


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    site.build(out)
    return out


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_another_folder_time_zone_and_cache_give_the_same_bytes(built, tmp_path):
    clone = tmp_path / "a clone"
    for folder in ("css", "js", "node_modules", "py", "tools"):
        shutil.copytree(ROOT / folder, clone / folder, symlinks=True)
    for name in ("LICENSE", "build.py", "index.html", "package.json", "package-lock.json", "tsconfig.json"):
        shutil.copy(ROOT / name, clone)
    for wheels in {wheel.parent for wheel in environment.wheels("page")}:  # pinned by hash, so not fetched again
        shutil.copytree(wheels, clone / CACHE.name / wheels.name)
    elsewhere = {**os.environ, "TZ": "Asia/Jerusalem", "LANG": "he_IL.UTF-8", "PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "build.py"], cwd=clone, env=elsewhere, check=True)
    ours, theirs = contents(built), contents(clone / "dist")
    assert [name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)] == []


def test_the_site_and_the_single_file_carry_the_licences(built):
    notices = (built / "licences.txt").read_text(encoding="utf-8")
    for name in ("rocwise", "Pyodide", "Python", "numpy", "chardet", "python_calamine", "xlsxwriter", "jspdf"):
        assert f"=\n{name}" in notices
    assert notices in (built / "rocwise.html").read_text(encoding="utf-8")


def test_a_rebuild_removes_only_its_own_old_assets(built, tmp_path):
    out = shutil.copytree(built, tmp_path / "site")
    for name in ("rocwise.0123456789abcdef.bin", "logo.bin"):
        (out / "assets" / name).touch()
    site.build(out)
    assert {path.name for path in contents(out).keys() - contents(built).keys()} == {"logo.bin"}


def test_lock_files_pin_hashes_and_name_no_registry():
    npm = (ROOT / "package-lock.json").read_text(encoding="utf-8")
    assert '"resolved"' not in npm
    assert npm.count('"integrity"') == npm.count('"node_modules/')
    for path in (ROOT / "tools/requirements").glob("*.txt"):
        requirements = path.read_text(encoding="utf-8").replace("\\\n", "").splitlines()
        assert all("==" in line and "--hash=sha256:" in line and "://" not in line for line in requirements)
