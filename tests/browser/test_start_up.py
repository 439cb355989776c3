"""The real page starts everywhere it should, and says so where it cannot."""

import shutil

import pytest

from support.pages import asset_path, check_main_job, replace_asset
from tools import archive, image, serve
from tools.browser import wait_for_state
from tools.cache import ROOT


def test_the_main_job_in_every_browser(any_browser, either_url):
    any_browser.goto(either_url)
    check_main_job(any_browser)


def test_the_first_screen_is_up_before_any_asset_has_come(page, site_url):
    page.route("**/assets/*", lambda route: None)
    page.goto(site_url)
    assert page.get_attribute("body", "data-state") == "loading"
    assert page.is_enabled("#data-file")
    assert page.locator("#cannot-start").count() == 0


def test_sizes(site, app):
    check_main_job(app)
    downloaded = app.evaluate("performance.getEntries().map((entry) => entry.encodedBodySize ?? 0)")
    assert 5e6 < sum(downloaded) <= 10e6
    assert (site / "rocwise.html").stat().st_size <= 20e6


def test_python_starts_the_ordinary_way_when_the_snapshot_does_not_fit(page, site, tmp_path):
    engine = archive.unpack(image.at_start()["engine"]) | {"memory-layout": b"another browser's"}
    copy = shutil.copytree(site, tmp_path / "site")
    replace_asset(copy, "engine", image.compressed(archive.pack(engine), 1))
    with serve.hosted(copy) as address:
        page.goto(address)
        check_main_job(page)
        assert page.evaluate("performance.getEntries().some((entry) => entry.name.includes('assets/modules.'))")


def test_an_unbuilt_copy_says_why_it_cannot_start(new_page):
    page = new_page(strict=False)
    page.goto((ROOT / "index.html").as_uri())
    page.wait_for_selector("#cannot-start")
    assert "build.py" in page.inner_text("#cannot-start")


def test_a_copy_cut_short_in_its_script_says_why_it_cannot_start(new_page, site, tmp_path):
    whole = (site / "rocwise.html").read_bytes()
    (tmp_path / "half.html").write_bytes(whole[: whole.index(b"<script>") + 1000])
    page = new_page()
    page.goto((tmp_path / "half.html").as_uri())
    assert page.wait_for_selector("#cannot-start").inner_text()


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.999])
def test_a_half_saved_copy_shows_an_error(page, site, tmp_path, kept):
    whole = (site / "rocwise.html").read_bytes()
    (tmp_path / "half.html").write_bytes(whole[: int(len(whole) * kept)])
    page.goto((tmp_path / "half.html").as_uri())
    wait_for_state(page, "error")


def test_a_site_with_a_missing_file_shows_an_error(page, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    asset_path(copy, "library").unlink()
    with serve.hosted(copy) as address:
        page.goto(address)
        wait_for_state(page, "error")


def test_the_sites_index_opened_from_disk_shows_an_error(new_page, site):
    page = new_page(strict=False)
    page.goto((site / "index.html").as_uri())
    wait_for_state(page, "error")


def test_an_old_browser_shows_an_error(page, site_url):
    page.add_init_script("delete window.WebAssembly")
    page.goto(site_url)
    wait_for_state(page, "error")
