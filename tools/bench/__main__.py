import os
import platform
import sys
import time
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
    shapes,
    start_up,
    table,
    time_to_event,
)
from tools.bench.harness import Bench

BENCHMARKS = {
    "comparison": comparison.run,
    "resampling": resampling.run,
    "screening": screening.run,
    "survival": time_to_event.run,
    "start-up": start_up.run,
    "changes": changes.run,
    "shapes": shapes.run,
    "reading": reading.run,
    "features": features.run,
    "exports": exports.run,
    "dragging": dragging.run,
    "memory": memory.run,
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in BENCHMARKS]:
        sys.exit(f"There is no benchmark called {unknown[0]}. Choose from {', '.join(BENCHMARKS)}.")
    print(f"\n{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with ExitStack() as cleanup:
        bench = Bench(Path(os.environ["ROCWISE_SITE"]), cleanup)
        for name in names or BENCHMARKS:
            print(f"\n{name}\n")
            start = time.perf_counter()
            for line in table.markdown(BENCHMARKS[name](bench)):
                print(line, flush=True)
            print(f"\nThat took {time.perf_counter() - start:.0f} s.")


if __name__ == "__main__":
    main(sys.argv[1:])
