"""The textbook stays short, stands by itself, and is mapped in the docs."""

import ast
import re
import sys

import pytest

from nlpviz.core.places import PACKAGE

FILES = sorted((PACKAGE / "textbook").glob("[a-z]*.py"))
MAP = (PACKAGE.parent / "docs/textbook.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_is_short_and_imports_only_arrays_and_its_neighbours(path):
    source = path.read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 105
    imported = set()
    for node in ast.walk(ast.parse(source)):
        imported |= {alias.name for alias in node.names} if isinstance(node, ast.Import) else set()
        imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    outside = {name.split(".")[0] for name in imported if not name.startswith("nlpviz.textbook")}
    assert outside - sys.stdlib_module_names <= {"numpy", "numba", "torch"}


def test_the_docs_map_every_file_and_name_only_real_twins():
    assert sorted(re.findall(r"\| `(\w+\.py)` \|", MAP)) == [path.name for path in FILES]
    twins = re.findall(r"`(\w+/\w+\.py)`", MAP)
    assert twins and all((PACKAGE / twin).is_file() for twin in twins)
