"""Everything the build fetches: npm packages, wheels for the page, and the tests' virtual environment.

Each is pinned and hashed, in package-lock.json or tools/requirements/*.txt (see the README there).
"""

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tools.cache import CACHE, ROOT, digest, install_once

NODE_MODULES = ROOT / "node_modules"
_REQUIREMENTS = ROOT / "tools" / "requirements"
_VENV = ROOT / ".venv"
_WASM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_LINUX = ["--platform", "manylinux_2_28_x86_64", "--python-version", "3.14"]
_OLDEST_NODE = 20


@cache
def node() -> str:
    """The path of Node, with this project's npm packages installed."""
    program, npm = shutil.which("node"), shutil.which("npm")
    if not program or not npm or int(_output([program, "--version"])[1:].split(b".")[0]) < _OLDEST_NODE:
        sys.exit(f"The build needs Node {_OLDEST_NODE} or later, with npm. Install it from nodejs.org and try again.")
    install = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    install_once(NODE_MODULES, digest(ROOT / "package-lock.json"), lambda: _fetch("npm packages", install))
    return program


def run_script(script: str, *arguments: str, stdin: bytes = b"") -> bytes:
    """The output of one of the Node scripts in tools/node."""
    return _output([node(), ROOT / "tools" / "node" / script, *arguments], stdin)


def wheels(name: str) -> list[Path]:
    """The wheels for Pyodide that tools/requirements/NAME.txt lists."""
    return _downloaded(name, _WASM) + (_downloaded("page-python", _LINUX) if name == "page" else [])


def _downloaded(name: str, platform: list[str]) -> list[Path]:
    listing = _REQUIREMENTS / f"{name}.txt"
    folder = CACHE / f"{name}-wheels-{digest(listing)}"
    install_once(folder, "all", lambda: _fetch(f"{name} wheels", _pip("download", listing, "-d", folder, *platform)))
    return sorted(folder.glob("*.whl"))


def development_python() -> Path:
    """The Python that has rocwise and the development tools."""
    listing = _REQUIREMENTS / "dev.txt"

    def install() -> None:
        _fetch("development tools", _pip("install", listing))
        _fetch("rocwise", [_python(), "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "-e", ROOT])

    install_once(_VENV, digest(listing, ROOT / "pyproject.toml", str(ROOT)), install)
    return _python()


def variables(site: Path) -> dict[str, str]:
    """The environment of a check or benchmark: the development tools, and where the built site is."""
    path = f"{_python().parent}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PATH": path, "ROCWISE_SITE": str(site)}


@cache
def _python() -> Path:
    folder = _VENV / ("Scripts" if os.name == "nt" else "bin")
    install_once(folder, sys.version, lambda: venv.create(_VENV, with_pip=True, clear=True, symlinks=os.name != "nt"))
    return folder / "python"


def _pip(verb: str, listing: Path, *options: str | Path) -> list[str | Path]:
    pinned = ["--require-hashes", "--only-binary=:all:", "--no-deps", "--disable-pip-version-check"]
    return [_python(), "-m", "pip", verb, "-q", *pinned, "-r", listing, *options]


def _fetch(what: str, command: Sequence[str | Path]) -> None:
    print(f"Installing {what}", flush=True)
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nCould not install {what}. Check the network and try again.")


def _output(command: Sequence[str | Path], stdin: bytes = b"") -> bytes:
    done = subprocess.run(command, cwd=ROOT, input=stdin, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"The build stopped: {' '.join(map(str, command))} failed.")
    return done.stdout
