"""Write docs/api.md from the library's docstrings: python -m tools.api_reference"""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import rocwise
from rocwise.analyses.screening.results import ScreenedMarker
from rocwise.analyses.section import Section
from rocwise.api.report import CalculatorReport
from rocwise.i18n import Translator
from tools.cache import ROOT

PATH = ROOT / "docs/api.md"
_HEAD = """# API reference

<!-- `python -m tools.api_reference` writes this page from the docstrings. -->

[rocwise in Python](library.md) is the place to start, and [Settings](settings.md) describes the keywords of `analyze`.
`rocwise.__version__` is the version. A name that this manual does not give is internal."""
FUNCTIONS = (
    rocwise.roc,
    rocwise.compare_aucs,
    rocwise.analyze,
    rocwise.screen,
    rocwise.read_table,
    rocwise.two_by_two,
    rocwise.plan_study,
    rocwise.compare_curves,
)
CLASSES = (
    rocwise.RocCurve,
    rocwise.OperatingPoint,
    rocwise.AucComparison,
    rocwise.Report,
    rocwise.StudyReport,
    rocwise.ScreeningReport,
    ScreenedMarker,
    CalculatorReport,
    rocwise.InputError,
)
_INTERNAL = ("explained",)  # public to the command, and of no use to a user
# The pages that describe a function's keywords, where its docstring does not.
_KEYWORDS = {
    "analyze": "[Settings](settings.md)",
    "screen": "[Screening many markers](methods/screening.md)",
    "read_table": "[Data files](formats.md#options)",
    "two_by_two": "[The 2x2 calculator](methods/tables.md#the-2x2-calculator)",
    "plan_study": "[Planning a study](methods/planning.md#keywords)",
    "compare_curves": "[Typed points](methods/dominance.md#typed-points)",
}


def _definition(thing: Any) -> Any:
    return ast.parse(inspect.getsource(thing)).body[0]


def _table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = list(head)
    lines = (head, ["---"] * len(head), *rows)
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in line)} |" for line in lines)


def _paragraphs(docstring: str) -> Iterator[str]:
    """Examples become code, and lines such as `name: meaning` become a table."""
    for paragraph in docstring.split("\n\n"):
        if paragraph.startswith(">>>"):
            yield f"```pycon\n{paragraph}\n```"
        elif re.match(r"\w+: ", paragraph):
            described = re.findall(r"^(\w+): (.+(?:\n +.+)*)", paragraph, re.MULTILINE)
            rows = ((f"`{name}`", meaning[0].upper() + meaning[1:]) for name, meaning in described)
            yield _table(("Argument", "Meaning"), rows)
        else:
            yield paragraph


def _call(function: ast.FunctionDef) -> str:
    """Its signature without annotations, which an editor shows better."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    arguments = re.sub(r"^self(, )?", "", ast.unparse(function.args))
    return f"{function.name}({arguments})".replace("'", '"')


def _function(function: Any) -> Iterator[str]:
    node = _definition(function)
    returned = ast.unparse(node.returns).partition("[")[0]
    yield f"### {node.name}"
    yield f"```text\nrocwise.{_call(node)} -> {returned}\n```"
    yield from _paragraphs(inspect.getdoc(function) or "")
    if node.name in _KEYWORDS:
        yield f"For its keywords, see {_KEYWORDS[node.name]}."


def _members(owner: type) -> Iterator[tuple[str, str]]:
    """Those of its public fields, properties and methods that have a docstring."""
    body = _definition(owner).body
    for node, after in pairwise([*body, None]):
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            name, said = node.target.id, ast.literal_eval(after.value) if isinstance(after, ast.Expr) else ""
        elif isinstance(node, ast.FunctionDef) and not inspect.ismethod(getattr(owner, node.name)):
            name = _call(node) if inspect.isfunction(getattr(owner, node.name)) else node.name
            said = ast.get_docstring(node) or ""
        else:
            continue
        is_inherited = any(name.partition("(")[0] in _declared(base) for base in owner.__bases__ if base in CLASSES)
        if said and not name.startswith(("_", *_INTERNAL)) and not is_inherited:
            yield name, said


def _declared(owner: type) -> set[str]:
    return {*vars(owner), *inspect.get_annotations(owner)}


def _class(owner: type) -> Iterator[str]:
    yield f"### {owner.__name__}"
    yield from _paragraphs(inspect.getdoc(owner) or "")
    if rows := [(f"`{name}`", said) for name, said in _members(owner)]:
        yield _table(("Member", "Meaning"), rows)
    words = Translator()
    results = [
        (f"`{name}`", words.plain(f"{value.section.name}.heading"))
        for name, value in vars(owner).items()
        if isinstance(getattr(value, "section", None), Section)
    ]
    if results:
        yield "Each analysis has an attribute that holds its frozen, typed result, or None if it was not asked for."
        yield _table(("Attribute", "Analysis"), results)


def source() -> str:
    parts = [_HEAD, "## Functions"]
    parts += [part for function in FUNCTIONS for part in _function(function)]
    parts += ["## Classes"]
    parts += [part for owner in CLASSES for part in _class(owner)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PATH.write_text(source(), encoding="utf-8")
