"""The format of a pack: a line of JSON, [[path, size], ...], and then the files end to end.

js/python.js unpacks it without copying. `byte_compile` and `compress` run inside Pyodide (tools/node/transform.js).
"""

import ast
import importlib.util
import json
import marshal
import warnings

Files = dict[str, bytes]


def pack(files: Files) -> bytes:
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths], separators=(",", ":"))
    index += " " * (-(len(index) + 1) % 8)  # the first file, which may be a snapshot, is read as whole words
    return b"".join([index.encode(), b"\n", *(files[path] for path in paths)])


def unpack(data: bytes) -> Files:
    start = data.index(b"\n") + 1
    files = {}
    for path, size in json.loads(data[:start]):
        files[path] = data[start : start + size]
        start += size
    return files


def byte_compile(data: memoryview, optimize: int) -> bytes:
    """Put a .pyc in place of each .py. Without a source beside it, Python ignores the header's date and size."""
    warnings.simplefilter("ignore", SyntaxWarning)
    files = unpack(bytes(data))
    for path in [path for path in files if path.endswith(".py")]:
        tree = ast.parse(files.pop(path), path)
        if path.startswith("site-packages/rocwise/"):
            _untype_functions(tree)
        code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
        files[path + "c"] = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    return pack(files)


def _untype_functions(tree: ast.AST) -> None:
    """Python keeps a function's annotations as a second function, and nothing in the page reads them."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def compress(data: memoryview, level: int) -> bytes:
    """Zstandard: a fifth smaller than gzip on these files, and quicker to undo."""
    return bytes(importlib.import_module("compression.zstd").compress(data, level))
