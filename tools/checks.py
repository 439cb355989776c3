"""What `python build.py test [NAME...]` runs. Checks run side by side, and each runs even after another has failed."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import environment
from tools.cache import ROOT

_PYTEST = ["python", "-m", "pytest", "-q", "-ra", "-p", "tools.no_skips"]
# The longest first, so that the cores finish together.
_CHECKS = {
    "browser": [[*_PYTEST, "tests/browser"]],
    "python": [[*_PYTEST, "--ignore", "tests/browser"]],
    "wasm": [["python", "-m", "tools.wasm_tests", "-q"]],
    "types": [["python", "-m", "mypy"], ["node", "node_modules/typescript/bin/tsc"]],
    "lint": [
        ["python", "-m", "ruff", "check"],
        ["python", "-m", "ruff", "format", "--check"],
        ["python", "-c", "from importlinter.cli import lint_imports_command as lint_imports; lint_imports()"],
        ["python", "-m", "pip", "check"],  # tools/requirements/dev.txt still covers pyproject.toml
        ["node", "node_modules/eslint/bin/eslint.js", "--max-warnings", "0"],
    ],
}


def run(names: Sequence[str], site: Path) -> int:
    if unknown := [name for name in names if name not in _CHECKS]:
        sys.exit(f"There is no check called {unknown[0]}. Choose from {', '.join(_CHECKS)}.")
    chosen = [name for name in _CHECKS if name in names or not names]
    programs = {"python": str(environment.development_python()), "node": environment.node()}
    # The checks fill the cores between them, so numpy's threads would only get in the way.
    variables = environment.variables(site) | {"OPENBLAS_NUM_THREADS": "1"}

    def passes(name: str) -> bool:
        start, log, passed = time.monotonic(), "", True
        for program, *arguments in _CHECKS[name]:
            command = [programs[program], *arguments]
            done = subprocess.run(
                command, cwd=ROOT, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
            )
            log += f"\n$ {program} {' '.join(arguments)}\n{done.stdout.decode(errors='replace')}"
            passed = passed and done.returncode == 0
        print(f"{log}\n{name} {'passed' if passed else 'failed'} in {time.monotonic() - start:.0f} s", flush=True)
        return passed

    print(f"Running {', '.join(chosen)}. Each reports when it ends.", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = [name for name, passed in zip(chosen, pool.map(passes, chosen), strict=True) if not passed]
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll checks passed")
    return int(bool(failed))
