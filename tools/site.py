"""Write the static site and the single file.

Both are index.html with its script and styles inlined, followed by one element per asset. On the site that element
names a file; in the single file it holds the bytes. js/assets.js reads either.
"""

import base64
import hashlib
import json
import os
import re
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tools import environment, fonts, image, licences, packs
from tools.cache import ROOT, cached, digest, forget_old, write_whole

# No source names another origin. Workers made from a data: URL inherit the policy; see docs/privacy.md.
_POLICY = (
    "default-src 'none'; script-src {scripts} 'wasm-unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src data: blob:; base-uri 'none'; form-action 'none'; worker-src data:"
)
_SITE_POLICY = _POLICY + " 'self'; connect-src 'self'"
_END = '<span id="assets-end"></span></div></body></html>\n'  # js/offline.js writes the same
_WORKER_NAME = "//# sourceURL=worker.js\n"  # or each line of a stack trace would hold the whole data: URL


class Bundle(NamedTuple):
    code: str
    packages: list[str]


def build(out: Path, source: Path = ROOT) -> None:
    """`source` holds index.html, css/main.css, js/main.js and py/rocwise."""
    environment.node()
    environment.wheels("page")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        at_start = pool.submit(image.at_start, source / "py")
        modules: dict[str, object] = {"page-strings": _page_strings(), "python-packs": list(packs.ON_DEMAND)}
        script = bundle(source / "js/main.js", modules)
        styles = bundle(source / "css/main.css")
        worker = bundle(ROOT / "js/worker.js")
        pdf = bundle(ROOT / "js/pdf.js")
        notices = licences.text([*script.packages, *worker.packages, *pdf.packages, *fonts.PACKAGES.values()])
        template = (source / "index.html").read_text(encoding="utf-8")
        shell = _shell(template, script.code, pdf.code, styles.code, _POLICY, notices)
        python = {
            "python": (packs.PYODIDE / "pyodide.asm.wasm").read_bytes(),
            **at_start.result(),
            **dict(zip(packs.ON_DEMAND, pool.map(image.on_demand, packs.ON_DEMAND), strict=True)),
        }
        for_pdf = {"pdf": pdf.code.encode(), **fonts.assets()}
        jobs = {
            "worker": pool.submit(_gzipped, (worker.code + _WORKER_NAME).encode()),
            **{name: pool.submit(_for_the_worker, data) for name, data in python.items()},
            **{name: pool.submit(_gzipped, data) for name, data in for_pdf.items()},
            "shell": pool.submit(_gzipped, shell.encode()),  # what an offline copy starts with
        }
        assets = {name: job.result() for name, job in jobs.items()}

    # Not .gz, which some hosts would declare as an encoding for the browser to undo.
    paths = {name: f"assets/{name}.{digest(data)}.bin" for name, data in assets.items()}
    links = "".join(_asset(name, attributes=f' data-src="{path}"') for name, path in paths.items())
    index = _shell(template, script.code, pdf.code, styles.code, _SITE_POLICY, notices="") + links + _END
    single = shell + "".join(_asset(name, base64.b64encode(data).decode()) for name, data in assets.items()) + _END
    files = {paths[name]: data for name, data in assets.items()}
    files |= {"licences.txt": notices.encode(), "index.html": index.encode()}
    files |= {"service-worker.js": _service_worker(files), "rocwise.html": single.encode()}
    _write(out, files)
    forget_old()
    print(
        f"Site: {out / 'index.html'}\nSingle file: {out / 'rocwise.html'} ({len(files['rocwise.html']) / 1e6:.1f} MB)"
    )
    print(f"SHA-256: {hashlib.sha256(files['rocwise.html']).hexdigest()}", flush=True)


def bundle(entry: Path, modules: dict[str, object] | None = None) -> Bundle:
    request = json.dumps({"entry": entry.as_posix(), "modules": modules or {}})
    return Bundle(**json.loads(environment.run_script("bundle.js", stdin=request.encode())))


def _page_strings() -> dict[str, object]:
    tables = sorted((ROOT / "py/rocwise/i18n").glob("*/page.toml"))
    return {path.parent.name: tomllib.loads(path.read_text(encoding="utf-8")) for path in tables}


def _shell(template: str, script: str, later_script: str, styles: str, policy: str, notices: str) -> str:
    """The page up to its assets. Its policy also admits `later_script`, which is an asset."""
    script = script.replace("<!--", r"\x3C!--")  # esbuild guards against </script, but this also derails the parser
    policy = policy.format(scripts=" ".join(f"'sha256-{_sha256(each.encode())}'" for each in (script, later_script)))
    page = template.partition("</body>")[0]
    for old, new in {
        "default-src 'none'": policy,
        '<script type="module" src="js/main.js"></script>': "",
        '<link rel="stylesheet" href="css/main.css">': f"<style>{styles}</style>",
    }.items():
        if page.count(old) != 1:
            sys.exit(f"index.html must contain {old} exactly once.")
        page = page.replace(old, new)
    notices = notices and f'<script type="text/plain" id="licences">\n{notices}</script>\n'
    return f'{page}<script>{script}</script>\n<div id="assets" hidden>\n{notices}'


def _sha256(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _asset(name: str, content: str = "", attributes: str = "") -> str:
    return f'<script type="application/gzip" data-asset="{name}"{attributes}>{content}</script>\n'


def _for_the_worker(data: bytes) -> bytes:
    """Zstandard for the size, inside gzip for the checksum that the page can test."""
    return _gzipped(image.compressed(data, 19))


def _gzipped(data: bytes) -> bytes:
    key = digest(data, ROOT / "tools/node/gzip.js", environment.NODE_MODULES / "pako/package.json")
    return cached(key, lambda: environment.run_script("gzip.js", stdin=data))


def _service_worker(files: dict[str, bytes]) -> bytes:
    hashes = {path: f"sha256-{_sha256(data)}" for path, data in files.items() if path.startswith("assets/")}
    site = {"version": digest(*files.values()), "files": list(files), "integrity": hashes}
    return bundle(ROOT / "js/service-worker.js", {"site-files": site}).code.encode()


def _write(out: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        write_whole(out / name, data)
    for path in (out / "assets").iterdir():
        if re.fullmatch(r"[\w-]+\.[0-9a-f]{16}\.bin", path.name) and f"assets/{path.name}" not in files:
            path.unlink(missing_ok=True)
