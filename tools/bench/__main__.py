import os
import platform
import sys
from contextlib import ExitStack
from pathlib import Path

from tools.bench import (
    changes,
    comparison,
    dragging,
    exports,
    features,
    memory,
    reading,
    resampling,
    screening,
    start_up,
    table,
    time_to_event,
)
from tools.bench.harness import Bench

BENCHMARKS = {
    "start-up": start_up.run,
    "comparison": comparison.run,
    "reading": reading.run,
    "resampling": resampling.run,
    "changes": changes.run,
    "dragging": dragging.run,
    "exports": exports.run,
    "memory": memory.run,
    "features": features.run,
    "screening": screening.run,
    "survival": time_to_event.run,
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in BENCHMARKS]:
        sys.exit(f"There is no benchmark called {unknown[0]}. Choose from {', '.join(BENCHMARKS)}.")
    print(f"\n{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with ExitStack() as cleanup:
        bench = Bench(Path(os.environ["ROCWISE_SITE"]), cleanup)
        for name in names or BENCHMARKS:
            print(f"\n{name}\n\n{table.markdown(list(BENCHMARKS[name](bench)))}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
