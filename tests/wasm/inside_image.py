"""Runs inside Pyodide, with no test runner to lend it modules. test_image.py names the check."""

import ast
import codecs
import importlib
import sys
from pathlib import Path

SOURCE = Path("py")
NOT_IN_THE_PAGE = ("matplotlib", "PIL", "pandas", "argparse")


def starts_without_the_packs_on_demand():
    import json

    import numpy as np

    from rocwise.page import bridge

    reply, buffer = bridge.handle(json.dumps({"op": "example", "args": {}}), [])
    assert json.loads(reply)["value"]["state"] == "done"
    assert buffer is None
    # These import parts of numpy only when they are called.
    assert np.unique([2, 1, 2]).tolist() == [1, 2]
    assert np.median([1, 2, 4]) == np.quantile([1, 2, 4], 0.5) == 2
    assert np.loadtxt(["1,2"], delimiter=",").tolist() == [1, 2]
    assert np.strings.strip(np.array([" a"])).tolist() == ["a"]
    assert np.linalg.solve([[2.0]], [4.0]).tolist() == [2]


def holds_all_that_rocwise_imports():
    """Inside functions too, where only a user would find the gap."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module]
            for name in names:
                if not name.startswith(("rocwise", "_typeshed", *NOT_IN_THE_PAGE)):
                    importlib.import_module(name)


def holds_every_code_page():
    from chardet.registry import REGISTRY

    windows = [f"cp{number}" for number in (437, 850, 862, 874, 932, 936, 949, 950, *range(1250, 1259))]
    iso = [f"iso8859_{number}" for number in range(1, 17) if number != 12]
    for name in [*windows, *iso, "utf-8-sig", "utf-16", "utf-32", "mac_roman", "koi8_r", *REGISTRY]:
        assert codecs.decode(codecs.encode("a", name), name) == "a"


def main(arguments):
    getattr(sys.modules[__name__], arguments[0])()
    return 0
