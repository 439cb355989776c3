"""Build, serve, test or benchmark rocwise. Needs Python 3.11+ and Node 20+; the rest goes into .cache and .venv."""

import argparse
import subprocess
import sys
from pathlib import Path

from tools import checks, environment, serve, site
from tools.cache import ROOT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", default="build", choices=["build", "serve", "test", "bench"])
    parser.add_argument("names", nargs="*", metavar="NAME", help="the checks or benchmarks to run (default: all)")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where the site goes (default: dist)")
    parser.add_argument("--port", type=int, default=8000, help="for serve; a free one is taken if this one is busy")
    options = parser.parse_intermixed_args()
    out = options.out.resolve()

    site.build(out)
    if options.command == "serve":
        serve.until_interrupted(out, options.port)
    if options.command == "test":
        return checks.run(options.names, out)
    if options.command == "bench":
        command = [str(environment.development_python()), "-m", "tools.bench", *options.names]
        return subprocess.run(command, cwd=ROOT, env=environment.variables(out), check=False).returncode
    return 0


if __name__ == "__main__":
    sys.exit(main())
