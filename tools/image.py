"""Make the page's Python from the files that packs.py chooses: byte-compile it, run its imports, compress it.

Each step runs in a fresh Pyodide, so its output depends on its input alone, on any machine.
"""

import json
import re
from functools import cache
from pathlib import Path

from tools import archive, environment, packs
from tools.archive import Files
from tools.cache import ROOT, cached, digest

_STARTS_PYTHON = [ROOT / "js/python.js", ROOT / "js/linking.js", packs.PYODIDE / "package.json"]


def at_start(source: Path = ROOT / "py") -> dict[str, bytes]:
    """Three packs. `engine` is the memory with rocwise imported, and the rest of rocwise; `library` is all else.

    `modules` has the files of what is in the memory. Only a browser that cannot restore the memory asks for it.
    """
    library = archive.unpack(_stdlib()) | archive.unpack(compiled(packs.needed_at_start()))
    engine = archive.unpack(compiled(packs.rocwise(source)))
    line, _, memory = _run("snapshot.js", stdin=archive.pack(library | engine)).partition(b"\n")
    about = json.loads(line)
    imported = set(about["modules"])
    snapshot = {"memory": memory, "memory-layout": about["layout"].encode()}

    def not_imported(files: Files) -> Files:
        modules = (re.sub(r"^site-packages/|(/__init__)?\.pyc$", "", path).replace("/", ".") for path in files)
        paths = (path for path, module in zip(files, modules, strict=True) if module not in imported)
        return {path: files[path] for path in paths if not path.endswith(".toml")}  # the catalogues are read on import

    rest = not_imported(library | engine)
    return {
        "library": archive.pack(not_imported(library)),
        "engine": archive.pack(not_imported(engine) | snapshot),
        "modules": archive.pack({path: data for path, data in (library | engine).items() if path not in rest}),
    }


def on_demand(module: str) -> bytes:
    return compiled(packs.on_demand(module))


def compiled(files: Files, optimize: int = 2) -> bytes:
    """`optimize` is as in compile(): 2 drops asserts and docstrings."""
    return _transformed("byte_compile", optimize, archive.pack(files), _stdlib())


def compressed(data: bytes, level: int) -> bytes:
    return _transformed("compress", level, data, _stdlib())


@cache
def _stdlib() -> bytes:
    source = archive.pack(packs.stdlib())
    return _transformed("byte_compile", 2, source, source)


def _transformed(function: str, level: int, subject: bytes, stdlib: bytes) -> bytes:
    return _run("transform.js", function, str(level), stdin=archive.pack({"stdlib": stdlib, "subject": subject}))


def _run(script: str, *arguments: str, stdin: bytes) -> bytes:
    key = digest(*_STARTS_PYTHON, ROOT / "tools/node" / script, Path(archive.__file__), *arguments, stdin)
    return cached(key, lambda: environment.run_script(script, *arguments, stdin=stdin))
