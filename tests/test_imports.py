"""No module imports itself by way of others. An import inside a function counts; one only for types does not."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import nova_tui

ROOT = Path(nova_tui.__file__).parent


def imported_names(node):
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    only_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if only_for_types else ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from imported_names(child)


def circle_among(sources):
    """`sources` is each module's text by its name."""
    graph = {}
    for module, source in sources.items():
        names = imported_names(ast.parse(source))
        graph[module] = {name if name in sources else name.rpartition(".")[0] for name in names} - {module}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_import_circle():
    sources = {}
    for path in ROOT.rglob("*.py"):
        name = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")
        sources[name] = path.read_text(encoding="utf-8")
    assert circle_among(sources) == []


@pytest.mark.parametrize(
    ("second", "found"),
    [("def later():\n    from p.a import x", True), ("from p import a", True), ("if TYPE_CHECKING: import p.a", False)],
)
def test_which_imports_make_a_circle(second, found):
    assert bool(circle_among({"p.a": "from p.b import y", "p.b": second})) == found
