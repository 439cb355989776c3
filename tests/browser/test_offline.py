"""The site without its host, updates, and the offline copy."""

import hashlib
import re
import shutil

from support.pages import PROBE, asset_path, check_main_job
from tools import serve
from tools.site import build

CACHED = "navigator.serviceWorker.ready.then(() => true)"
COPY_HASH = """offlineCopy().then((copy) => copy.arrayBuffer()).then((bytes) => crypto.subtle.digest("SHA-256", bytes))
    .then((hash) => [...new Uint8Array(hash)])"""


def sha256(path):
    return list(hashlib.sha256(path.read_bytes()).digest())


def test_the_site_works_once_its_host_is_gone(any_browser, site):
    with serve.hosted(site.parents[1]) as address:
        url = address + site.relative_to(site.parents[1]).as_posix() + "/"
        any_browser.goto(url)
        any_browser.evaluate(CACHED)
    any_browser.goto(url + "?from=bookmark")
    check_main_job(any_browser)


def test_the_single_file_works_with_the_network_off(new_page, single_file_url):
    page = new_page(offline=True)
    page.goto(single_file_url)
    check_main_job(page)


def test_packs_and_the_offline_copy_need_no_host(page, probe):
    with serve.hosted(probe) as address:
        page.goto(address)
        page.evaluate(CACHED)
    page.context.set_offline(True)
    page.reload()
    assert page.evaluate("run('import chardet, python_calamine, xlsxwriter, numpy.random; value = 1')")["value"] == 1
    assert page.evaluate(COPY_HASH) == sha256(probe / "rocwise.html")


def test_a_half_uploaded_pack_is_never_kept(page, probe, tmp_path):
    pack = asset_path(shutil.copytree(probe, tmp_path / "host"), "chardet")
    whole, use_it = pack.read_bytes(), "run('import chardet; value = 1')"
    pack.write_bytes(whole[:1000])
    stored = f"caches.match('assets/{pack.name}').then((found) => found?.blob()).then((blob) => blob?.size)"
    with serve.hosted(tmp_path / "host") as address:
        page.goto(address)
        page.evaluate("started")
        page.evaluate("navigator.serviceWorker.register('service-worker.js').then(() => {})")
        page.wait_for_timeout(500)
        assert page.evaluate(stored) is None

        pack.write_bytes(whole)
        page.reload()
        page.evaluate(CACHED)
        page.reload()
        assert page.evaluate(stored) == len(whole)
        spoil = (
            f"caches.keys().then(([c]) => caches.open(c)).then((c) => c.put('assets/{pack.name}', new Response('x')))"
        )
        page.evaluate(spoil)
        assert (page.evaluate(use_it)["value"], page.evaluate(stored)) == (1, len(whole))


def test_the_single_file_copies_itself_without_what_is_on_screen(page, probe):
    page.goto((probe / "rocwise.html").as_uri())
    page.evaluate("document.body.append('a secret')")
    assert page.evaluate(COPY_HASH) == sha256(probe / "rocwise.html")


def test_an_update_shows_at_once_and_spares_an_open_page_and_other_copies(page, probe, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(probe, tmp_path / "host" / name)
    newer = shutil.copytree(PROBE, tmp_path / "newer")
    (newer / "js/main.js").write_text(f"import {str(PROBE / 'js/main.js')!r}; document.title = 'Newer';")
    context = page.context

    def caches_of(tab):
        return sorted(re.search(r"/(\w+)/ ", name)[1] for name in tab.evaluate("caches.keys()"))

    def wait_until(tab, condition):
        tab.evaluate(f"""async () => {{
          const registration = await navigator.serviceWorker.ready;
          for (let tries = 0; tries < 600 && !({condition}); tries++) await new Promise((go) => setTimeout(go, 100));
        }}""")

    with serve.hosted(tmp_path / "host") as address:
        for name in ("two", "one"):
            page.goto(f"{address}{name}/")
            wait_until(page, "navigator.serviceWorker.controller")
        build(tmp_path / "host/one", newer)

        second = context.new_page()
        second.goto(f"{address}one/")
        assert second.title() == "Newer"
        second.evaluate("navigator.serviceWorker.ready.then((registration) => void registration.update())")
        wait_until(second, "registration.waiting")
        assert caches_of(second) == ["one", "one", "two"]
        assert page.evaluate(COPY_HASH) == sha256(probe / "rocwise.html")  # from files that the host no longer has

        page.close()
        second.goto(f"{address}two/")
        wait_until(second, "(await caches.keys()).length == 2")
        assert caches_of(second) == ["one", "two"]
    second.goto(f"{address}one/")
    assert (second.title(), second.evaluate("started")["code"]) == ("Newer", "ready")
