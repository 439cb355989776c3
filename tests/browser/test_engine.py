"""js/engine.js and the worker, through the probe page."""

import json
import shutil
import time

import pytest

from support.pages import asset_path, replace_asset
from tools import image, serve


@pytest.fixture
def copy(probe, tmp_path):
    return shutil.copytree(probe, tmp_path / "site")


@pytest.fixture
def start(new_page, copy):
    """Opens the copy, with no service worker between it and the files, and gives the page and how its start ended."""
    with serve.hosted(copy) as address:

        def open_copy(before=""):
            page = new_page(service_workers="block")
            page.add_init_script(before)
            page.goto(address)
            return page, page.evaluate("started")["code"]

        yield open_copy


def run(page, code):
    return page.evaluate("(code) => run(code)", code)


def test_calls_carry_values_bytes_and_errors(start):
    page, outcome = start()
    assert (outcome, page.evaluate("heard")) == ("ready", ["download", "python", "engine"])
    code = "value = [type(each).__name__ for each in buffers] + ['שלום']; buffer = buffers[1] + buffers[0]"
    answer = page.evaluate("(code) => run(code, [1, 2], [255])", code)
    assert answer == {"value": ["bytes", "bytes", "שלום"], "buffer": [255, 1, 2]}
    assert run(page, "buffer = b''")["buffer"] == []
    assert run(page, "raise ValueError('no such column')") == {"code": "engine", "message": "no such column"}
    assert "ZeroDivisionError" in run(page, "1 / 0")["message"]
    assert run(page, "import pandas") == {"code": "engine", "message": "The page has no module named pandas"}
    assert run(page, "import numpy.nothing")["code"] == "engine"
    assert run(page, "value = np.linalg.det(np.eye(2) * 2)") == {"value": pytest.approx(4), "buffer": None}


def test_calls_made_before_the_start_keep_their_order_while_a_pack_loads(page, probe):
    page.goto((probe / "rocwise.html").as_uri(), wait_until="domcontentloaded")
    codes = ["import xlsxwriter; order = [1]", "order.append(2)", "import chardet; value = [*order, 3]"]
    assert page.evaluate("(codes) => Promise.all(codes.map((code) => run(code)))", codes)[-1]["value"] == [1, 2, 3]


def test_the_restored_python_works_in_every_browser(any_browser, probe):
    """Its memory was made under Node. Compiled modules linked then and now must agree, and time and chance be new."""
    code = """
import datetime, io, random, time, python_calamine, xlsxwriter
file = io.BytesIO()
with xlsxwriter.Workbook(file) as book:
    book.add_worksheet().write_row(0, 0, np.linalg.solve(np.eye(2) * 2, np.random.default_rng().permutation([2, 2])))
file.seek(0)
assert python_calamine.load_workbook(file).get_sheet_by_index(0).to_python() == [[1, 1]]
assert np.ones(20_000_000).sum() == 20_000_000
value = [random.random(), datetime.datetime.now().timestamp()]
"""
    answers = []
    for _ in range(2):
        any_browser.goto((probe / "rocwise.html").as_uri())
        answer = json.loads(any_browser.evaluate(f"run({json.dumps(code)}).then(JSON.stringify)"))
        assert "value" in answer, answer
        answers.append(answer["value"])
    assert answers[0][0] != answers[1][0]
    assert answers[1][1] == pytest.approx(time.time(), abs=600)


def test_buffers_are_freed(start):
    page, _ = start()
    run(page, "import sys; kept = []")
    page.evaluate("run('kept += [buffers[0], bytes(100)]; buffer = kept[1]', [1, 2, 3])")
    counts = run(page, "kept.append(bytes(100)); value = [sys.getrefcount(each) for each in kept]")["value"]
    assert counts[0] == counts[1] == counts[2]


@pytest.mark.parametrize(
    ("pack", "code"),
    [
        ("numpy", "value = int(np.random.default_rng(1).integers(1, 2))"),
        ("chardet", "import chardet; value = int(chardet.detect('שלום עולם'.encode('cp1255'))['language'] == 'he')"),
        ("python_calamine", "import python_calamine; value = 1"),
        ("xlsxwriter", "import io, xlsxwriter; xlsxwriter.Workbook(io.BytesIO()).close(); value = 1"),
    ],
)
def test_a_pack_loads_when_first_wanted_and_a_failure_can_be_retried(start, copy, pack, code):
    path = asset_path(copy, pack)
    content = path.read_bytes()
    path.unlink()
    page, outcome = start()
    assert (outcome, run(page, code)["code"]) == ("ready", "assets")
    path.write_bytes(content)
    assert run(page, code)["value"] == 1


def test_a_fatal_error_fails_the_pending_calls_and_starts_a_new_worker(start):
    page, _ = start()
    outcomes = page.evaluate("Promise.all([run('import os; old = 1; os.abort()'), run('value = 1')])")
    assert [outcome["code"] for outcome in outcomes] == ["crashed", "crashed"]
    assert run(page, "import chardet; value = 'old' in globals()")["value"] is False
    assert page.evaluate("heard").count("restart") == 1


def test_a_worker_that_keeps_dying_is_given_up(start):
    page, _ = start()
    assert [run(page, "import os; os.abort()")["code"] for _ in range(4)] == ["crashed"] * 4
    assert run(page, "value = 1")["code"] == "crashed"
    assert page.evaluate("heard").count("restart") == 3


@pytest.mark.parametrize("name", ["worker", "engine"])
@pytest.mark.parametrize("damage", ["missing", "cut short"])
def test_a_damaged_asset_stops_the_start(start, copy, name, damage):
    path = asset_path(copy, name)
    if damage == "missing":
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:-1000])
    page, outcome = start()
    assert outcome == run(page, "value = 1")["code"] == "assets"


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("python", b"\0asm\x63\0\0\0", "browser"),  # WebAssembly of a version that this browser does not know
        ("python", b"\0asm\1\0\0\0\1\4\1\x60\0\0\2\7\1\1a\1b\0\0", "start"),  # it imports what is not there
        ("worker", b"throw new Error()", "start"),
    ],
)
def test_parts_that_do_not_run_stop_the_start(start, copy, name, content, code):
    replace_asset(copy, name, content if name == "worker" else image.compressed(content, 1))
    assert start()[1] == code


def test_a_start_that_hangs_is_given_up(start, copy):
    replace_asset(copy, "worker", b"onmessage = () => {}")
    hurry = "const wait = setTimeout; setTimeout = (task, ms) => wait(task, ms > 60_000 ? 100 : ms)"
    assert start(hurry)[1] == "start"


def test_a_download_that_stalls_is_given_up(new_page, probe):
    page = new_page()
    page.add_init_script("const wait = setTimeout; setTimeout = (task, ms) => wait(task, ms / 100)")
    page.route("**/python.*.bin", lambda route: None)
    with serve.hosted(probe) as address:
        page.goto(address)
        assert page.evaluate("started")["code"] == "assets"


@pytest.mark.parametrize("feature", ["WebAssembly", "DecompressionStream"])
def test_an_old_browser_is_recognised(start, feature):
    assert start(f"delete window.{feature}")[1] == "browser"


def test_the_single_file_starts_without_the_newest_base64_decoder(page, probe):
    page.add_init_script("delete Uint8Array.fromBase64")
    page.goto((probe / "rocwise.html").as_uri())
    assert page.evaluate("started")["code"] == "ready"
