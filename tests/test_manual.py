"""The manual's programs run and its calls are real: today's, and those of release 0.2.0."""

import ast
import importlib
import inspect
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

import nlpviz
from nlpviz.core.places import ASSETS
from nlpviz.io import hub
from nlpviz.nn import training

DOCS, EXAMPLES = ASSETS.parent / "docs", ASSETS / "examples"
RELEASED = (Path(__file__).parent / "core/fixtures/manual-0.2.0.md").read_text(encoding="utf-8")
API = (DOCS / "python.md").read_text(encoding="utf-8")
STAND_INS = {  # for the user's own files that the programs name
    "corpus.txt": "recurrent/story.txt",
    "reviews.csv": "sentiment/gadgets.csv",
    "treebank.conllu": "syntax/examples.conllu",
    "pairs.tsv": "translation/toy.tsv",
    "lecture.m4a": "speech/sentence.opus",
    "three_times.wav": "speech/music_three_times.opus",
    "number.wav": "speech/digits.opus",
}


def programs(release: str, pages: dict[str, str]) -> dict[str, str]:
    return {
        f"{release} {page} {n}": program
        for page, text in pages.items()
        for n, program in enumerate(re.findall(r"(?ms)^```python\n(.*?)^```", text), 1)
    }


OLD = programs("0.2.0", dict(re.findall(r"(?ms)^## (\S+)\n(.*?)(?=^## |\Z)", RELEASED)))
NEW = programs(
    "today",
    {"python.md": API, "learning.md": (DOCS / "learning.md").read_text(encoding="utf-8")}
    | {path.name: path.read_text(encoding="utf-8") for path in sorted(DOCS.glob("pages/*.md"))},
)
DISTINCT = OLD | {name: program for name, program in NEW.items() if program not in OLD.values()}


@pytest.fixture(scope="module")
def modules():
    """The package's modules, with every public name loaded."""
    for name in nlpviz.__all__:
        getattr(nlpviz, name)
    return [module for name, module in list(sys.modules.items()) if name.startswith("nlpviz.")]


@pytest.mark.parametrize("name", DISTINCT)
def test_a_program_runs(name, modules, hub_model, monkeypatch, tmp_path):
    program = DISTINCT[name].replace("start=60, end=65", "start=1, end=2")  # the stand-in lecture is short
    for model, (chapters, _) in hub.OFFERED.items():
        if model in program or (chapters == ("Speech",) and "nlpviz.spot(" in program):
            hub_model(model)
    for file, example in STAND_INS.items():
        shutil.copy(EXAMPLES / example, tmp_path / file)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: True)

    def briefly(*arguments, steps, **options):
        return training.fit(*arguments, steps=min(steps, 5), **options)

    for module in modules:
        if module is not training and vars(module).get("fit") is training.fit:
            monkeypatch.setattr(module, "fit", briefly)
    exec(compile(program, name, "exec"), {})


def imported_names() -> Iterator[tuple[str, str]]:
    """(module, name) for `from module import name`, and for `module.name` after importing a module."""
    for program in OLD.values():
        for path, names in re.findall(r"(?m)^from (\S+) import (.*)", program):
            for name in names.split(", "):
                is_package = path.count(".") == 1
                members = re.findall(rf"\b{name}\.(\w+)\(", program) if is_package else []
                yield from [(f"{path}.{name}", member) for member in members] or [(path, name)]


@pytest.mark.parametrize(("path", "name"), sorted(set(imported_names())))
def test_a_released_module_path_is_the_home_of_its_names_and_nlpviz_has_them_too(path, name):
    found = getattr(importlib.import_module(path), name)
    assert found.__module__ == path
    assert getattr(nlpviz, name) is found


@pytest.mark.parametrize("name", NEW)
def test_todays_programs_import_only_nlpviz_itself(name):
    nodes = ast.walk(ast.parse(NEW[name]))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [line for line in imports if "nlpviz" in line] == ["import nlpviz"]


def written_calls() -> list[str]:
    """Each piece of code in the tables that ends in a call, such as `load("ner").tag(sentences)`."""
    rows = re.findall(r"(?m)^\| `(?!nlpviz ).*", RELEASED + API)
    pieces = (piece for row in rows for piece in re.findall(r"`([^`]+)`", row))
    return list(dict.fromkeys(piece for piece in pieces if re.fullmatch(r"[\w.]+\(.*\)", piece)))


def meanings(function: ast.expr, modules) -> list[inspect.Signature]:
    """The signatures that it may stand for. For `.search` or `parser.decide`, that is any such method."""
    match function:
        case ast.Name(name):
            return [inspect.signature(getattr(nlpviz, name))]
        case ast.Attribute(ast.Call(ast.Name("load"), [ast.Constant(model)]), name):
            return [inspect.signature(getattr(nlpviz.load(model), name))]
    classes = {each for module in modules for each in vars(module).values() if inspect.isclass(each)}
    methods = [vars(each).get(function.attr) for each in classes if each.__module__.startswith("nlpviz.")]
    signatures = [inspect.signature(method) for method in methods if inspect.isfunction(method)]
    return [each.replace(parameters=list(each.parameters.values())[1:]) for each in signatures]


def mismatch(call: ast.Call, signature: inspect.Signature, *, whole: bool) -> str:
    """What is wrong with the call as it is written, or nothing."""
    bind = signature.bind if whole else signature.bind_partial
    try:
        bind(*call.args, **{keyword.arg: keyword.value for keyword in call.keywords})
    except TypeError as error:
        return str(error)
    for argument, real in zip(call.args, signature.parameters.values(), strict=False):
        if isinstance(argument, ast.Name) and (argument.id != real.name or real.kind is real.POSITIONAL_ONLY):
            return f"“{argument.id}” is really “{real.name}”"
    for keyword in call.keywords:
        written, real = ast.literal_eval(keyword.value), signature.parameters.get(keyword.arg)
        if written is not ... and (real is None or real.default != written):
            return f"“{keyword.arg}” has not the default {written!r}: {real}"
    return ""


@pytest.mark.parametrize("written", written_calls())
def test_a_call_in_the_tables_has_the_real_names_and_defaults(written, modules):
    code, cuts = re.subn(r"(, |(?<=\())\.\.\.\)", ")", written)  # a last "..." stands for more arguments
    for call in ast.walk(ast.parse(f"result{code}" if code.startswith(".") else code)):
        if isinstance(call, ast.Call):
            faults = [mismatch(call, signature, whole=not cuts) for signature in meanings(call.func, modules)]
            assert "" in faults
