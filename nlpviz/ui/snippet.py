"""“Show the Python”: a view's recorded calls, written out as a program."""

import builtins
import itertools
import keyword
from collections.abc import Iterable

from nlpviz.ui.expressions import Expression


def program(shown: Iterable[Expression], saved: Iterable[Expression]) -> str:
    """Calls that show figures, after the lines that they need. Calls that write files follow as comments."""
    variables: dict[Expression, str] = {}
    lines = []
    for statement in shown:
        for each in statement.walk():
            if each.name and each not in variables:
                name = _unused(each.name, variables.values())
                lines.append(f"{name} = {each.text(variables)}")
                variables[each] = name
        lines.append(statement.text(variables))
    if comments := [f"# {statement.text(variables)}" for statement in saved]:
        lines += ["", "# To save what the page's buttons save:", *comments]
    return "\n".join(["import nlpviz", "", *lines])


def _unused(name: str, taken: Iterable[str]) -> str:
    used = {*taken, *keyword.kwlist, *dir(builtins), "nlpviz"}
    candidates = itertools.chain([name], (f"{name}_{n}" for n in itertools.count(2)))
    return next(each for each in candidates if each not in used)
