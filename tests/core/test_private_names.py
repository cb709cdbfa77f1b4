"""Other packages' private names can go in any release, so only one file, with tests of its own, uses any."""

import ast
from collections.abc import Iterator
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ALLOWED = ROOT / "nlpviz/ui/streamlit_internals.py"
NAMED_TUPLE = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}  # public, despite their looks
BY_STRING = {"getattr", "hasattr", "setattr", "import_module", "resolve_name"}


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLE


def defined(tree: ast.AST) -> Iterator[str]:
    """The names that this code gives to its own functions, classes, variables and attributes."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(name, ast.Store()):
                yield name
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield name


def private_names(tree: ast.AST, ours: set[str]) -> Iterator[tuple[int, str]]:
    imported = {
        (alias.asname or alias.name).split(".")[0]
        for node in ast.walk(tree)
        if isinstance(node, ast.Import)
        for alias in node.names
    } - {"nlpviz"}
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                paths = [alias.name for alias in aliases]
            case ast.ImportFrom(module, aliases):
                paths = [f"{module}.{alias.name}" for alias in aliases]
            case ast.Attribute(owner, name) if (
                name not in ours or ast.unparse(owner).split(".")[0] in imported
            ):
                paths = [name]
            case ast.Call(ast.Name(function) | ast.Attribute(attr=function), arguments) if (
                function in BY_STRING
            ):
                texts = [each.value for each in arguments if isinstance(each, ast.Constant)]
                paths = [text for text in texts if isinstance(text, str) and text not in ours]
            case _:
                continue
        for path in paths:
            if not path.startswith("nlpviz.") and any(map(is_private, path.replace(":", ".").split("."))):
                yield node.lineno, path


def test_no_private_name_of_another_package_is_used():
    paths = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("nlpviz/**/*.py")]
    trees = {path: ast.parse(path.read_bytes()) for path in paths if path != ALLOWED}
    ours = {name for tree in trees.values() for name in defined(tree)}
    found = [
        f"{path.relative_to(ROOT)}:{line}: {name}"
        for path, tree in trees.items()
        for line, name in private_names(tree, ours)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "source",
    [
        "import importlib._bootstrap",
        "from torch import _dynamo",
        "from plotly._subplots import make_subplots",
        "import torch; torch.cpu._load()",
        "model._get_output_lengths(n)",
        "figure._grid = None",
        "getattr(model, '_modules')",
        "importlib.import_module('torch._dynamo')",
    ],
)
def test_the_scan_finds_each_way_to_reach_one(source):
    assert list(private_names(ast.parse(source), ours={"_load"}))
