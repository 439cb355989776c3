"""Run tests inside Pyodide under Node, on the same packs as the page.

    python -m tools.wasm_tests                               # all of them
    python -m tools.wasm_tests tests/stats -x -k delong      # any of pytest's arguments

Needs no virtual environment. Tests marked `native`, tests/browser and tests/wasm are left out.
"""

import subprocess
import sys
from collections.abc import Sequence

from tools import archive, environment, image, packs
from tools.cache import ROOT

_OPTIONS = ["-m", "not native", "--ignore", "tests/browser", "--ignore", "tests/wasm", "--capture", "sys"]
_WITHOUT = ["-p", "no:cacheprovider", "-p", "no:faulthandler"]


def run_module(module: str, arguments: Sequence[str], more_packs: dict[str, bytes]) -> int:
    """Call `module.main(arguments)` from the project's folder, in the page's Python with these packs installed."""
    command = [environment.node(), str(ROOT / "tools/node/run-python.js"), module, *arguments]
    at_start = {name: pack for name, pack in image.at_start().items() if name != "modules"}
    return subprocess.run(command, cwd=ROOT, input=archive.pack(at_start | more_packs), check=False).returncode


def on_demand() -> dict[str, bytes]:
    return {module: image.on_demand(module) for module in packs.ON_DEMAND}


if __name__ == "__main__":
    environment.node()
    given = [argument.replace(f"{ROOT}/", "") for argument in sys.argv[1:]]
    runner = {"pytest": image.compiled(packs.test_runner(), optimize=0)}
    runner["modules"] = image.at_start()["modules"]  # some tests read the catalogues' files
    sys.exit(run_module("pytest", [*_OPTIONS, *_WITHOUT, *given], on_demand() | runner))
