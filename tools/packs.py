"""Which Python files go into the page. Paths are relative to Python's library folder.

tests/wasm checks that these hold all that rocwise imports.
"""

import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from tools import environment
from tools.archive import Files

PYODIDE = environment.NODE_MODULES / "pyodide"

# Each top-level module whose absence makes the page load a pack of the same name, and the folders in that pack.
ON_DEMAND = {
    "numpy": ("numpy/random/", "numpy/polynomial/"),
    "chardet": ("chardet/",),
    "python_calamine": ("python_calamine/",),
    "xlsxwriter": ("xlsxwriter/",),
}

# Networking, processes, consoles and developers' tools. Only the test runner gets these.
_UNUSED_STDLIB = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd code compileall
    concurrent/futures/interpreter concurrent/futures/process concurrent/interpreters configparser doctest
    email filecmp fileinput ftplib getopt getpass http imaplib importlib/metadata mailbox mimetypes modulefinder
    multiprocessing netrc nturl2path optparse pdb pickletools plistlib poplib profile pstats pty py_compile pyclbr
    pydoc pyodide/console pyodide/http rlcompleter runpy sched shelve smtplib socketserver sqlite3 symtable tabnanny
    tarfile this timeit trace tracemalloc tty unittest urllib/request urllib/robotparser wave wsgiref xml/dom xmlrpc
    zipapp
    asyncio/__main__ asyncio/proactor_events asyncio/tools asyncio/windows_events asyncio/windows_utils
    ctypes/_aix ctypes/macholib ctypes/wintypes logging/config logging/handlers
""".split()  # noqa: SIM905
_UNUSED_NUMPY = re.compile(
    r"numpy/(f2py|fft|_pyinstaller|core|conftest|random/(_examples|lib)|_core/(include|lib|_simd)|linalg/lapack_lite)\b"
    r"|numpy\b.*(/tests/|_tests\.)"
)
_NUMPY_FOR_TESTS = ("numpy/testing/",)
_NEVER_RUN = re.compile(r"\.(pyi|pxd|pyx|c|h|md|typed|build)$|\.(dist-info|data)/|LICENSE|/$|linux-gnu\.so$")


def stdlib(*, used: bool = True) -> Files:
    unused = re.compile(f"({'|'.join(_UNUSED_STDLIB)})[/.]")
    return _unzipped([PYODIDE / "python_stdlib.zip"], lambda name: bool(unused.match(name)) != used)


def needed_at_start() -> Files:
    return _installed(("numpy/", "markupsafe/"), without=ON_DEMAND["numpy"] + _NUMPY_FOR_TESTS)


def on_demand(module: str) -> Files:
    return _installed(ON_DEMAND[module])


def rocwise(source: Path) -> Files:
    paths = (path for path in (source / "rocwise").rglob("*") if path.is_file() and not path.name.startswith("."))
    return {
        f"site-packages/{path.relative_to(source).as_posix()}": path.read_bytes()
        for path in paths
        if path.suffix not in (".pyc", ".typed")
    }


def test_runner() -> Files:
    return stdlib(used=False) | _installed(_NUMPY_FOR_TESTS) | _installed(("",), wheels="wasm-tests")


def _installed(prefixes: tuple[str, ...], *, without: tuple[str, ...] = (), wheels: str = "page") -> Files:
    files = _unzipped(
        environment.wheels(wheels),
        lambda name: name.startswith(prefixes) and not name.startswith(without) and not _UNUSED_NUMPY.match(name),
    )
    return {f"site-packages/{name}": data for name, data in files.items()}


def _unzipped(zips: Iterable[Path], wanted: Callable[[str], bool]) -> Files:
    files: Files = {}
    for path in zips:
        with zipfile.ZipFile(path) as opened:
            names = (name for name in opened.namelist() if wanted(name) and not _NEVER_RUN.search(name))
            files |= {name: opened.read(name) for name in names}
    return files
