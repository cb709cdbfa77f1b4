"""Values written as the Python that makes them.

An expression is built from the call that really ran, so it can serve three purposes that must never
disagree: it is the key of the cache, it tells whether an input has changed, and it is the view's program.
"""

import inspect
import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import nlpviz
from nlpviz.io.files import Upload

SCALARS = (str, bytes, int, float, np.generic, type(None))
LONG_TEXT = 40  # characters; a longer text gets a variable of its own
FEW_ITEMS = 100  # a longer list is a data set: it is named by where it came from, and not spelt out
DEPTH = 4  # of the attributes and items that are searched for a part of a result


@dataclass(frozen=True)
class Expression:
    """Two expressions are equal when they make the same value."""

    pieces: tuple["str | Expression", ...]  # Python's text, with the expressions that stand inside it
    identity: Hashable = None  # what the text leaves out: an upload's content, or which run of a job it is
    name: str = field(default="", compare=False)  # if set, a program keeps the value in such a variable

    def walk(self) -> Iterator["Expression"]:
        """Every expression inside this one, innermost first, and then this one."""
        for piece in self.pieces:
            if isinstance(piece, Expression):
                yield from piece.walk()
        yield self

    def text(self, variables: Mapping["Expression", str] | None = None) -> str:
        known = variables or {}
        return "".join(p if isinstance(p, str) else known.get(p) or p.text(known) for p in self.pieces)


@dataclass(frozen=True)
class Unknown:
    """The identity of an object that no public call made. Holding the object keeps its id from being reused."""

    address: int
    value: Any = field(compare=False)


class Recorded(NamedTuple):
    value: Any
    expression: Expression


class Record:
    """The results of one run of a page, each with the expression that made it."""

    def __init__(self) -> None:
        self._results: dict[int, Recorded] = {}

    def add(self, value: Any, expression: Expression) -> Any:
        named = replace(expression, name=expression.name or _variable(value, expression))
        self._results.setdefault(id(value), Recorded(value, named))
        return value

    def call(
        self, function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Expression:
        """`function(*args, **kwargs)`, without the keywords that only repeat their default."""
        return self._joined((self.express(function), "("), args, without_defaults(function, kwargs), ")")

    def express(self, value: Any) -> Expression:
        is_long_text = isinstance(value, str) and len(value) > LONG_TEXT
        if id(value) in self._results and (is_long_text or not isinstance(value, SCALARS)):
            return self._results[id(value)].expression
        if isinstance(value, SCALARS):
            return Expression((_literal(value),), name="text" if is_long_text else "")
        if isinstance(value, Upload):
            return Expression((repr(value.name),), identity=value)
        if inspect.ismethod(value) and not value.__name__.startswith("_"):
            return Expression((self.express(value.__self__), f".{value.__name__}"))
        if _is_public(value):
            return Expression((f"nlpviz.{value.__name__}",))
        plain = type(value) in (list, tuple, dict) and len(value) <= FEW_ITEMS and _holds_scalars(value)
        return (None if plain or inspect.isfunction(value) else self._part(value)) or self._built(value)

    def _part(self, wanted: Any) -> Expression | None:
        """`wanted` as an attribute or an item of a result, such as `decisions.tree`."""
        level = [(each.value, each.expression, "") for each in self._results.values()]
        for _ in range(DEPTH):
            deeper = []
            for whole, expression, path in level:
                is_data_set = isinstance(whole, list | tuple | dict) and len(whole) > FEW_ITEMS
                for form, key, part in _parts(whole):
                    if part is wanted:
                        return Expression((expression, path + form.format(key)))
                    if is_data_set and type(part) is not type(wanted):
                        break  # a data set's items are all of one kind
                    if not (is_data_set or isinstance(part, SCALARS)):
                        deeper.append((part, expression, path + form.format(key)))
            level = deeper
        return None

    def _built(self, value: Any) -> Expression:
        """A container or a public record, from the expressions of its items."""
        kind = type(value)
        if kind in (list, tuple):
            ends = "[]" if kind is list else ("(", ",)" if len(value) == 1 else ")")
            return self._joined((ends[0],), value, {}, ends[1])
        if kind is dict:
            pairs = (Expression((self.express(k), ": ", self.express(v))) for k, v in value.items())
            return Expression(("{", *_with_commas(pairs), "}"))
        if isinstance(value, Path | range | slice):
            return Expression((repr(str(value) if isinstance(value, Path) else value),))
        if _is_public(kind) and (is_dataclass(value) or isinstance(value, tuple)):
            names = (
                [each.name for each in fields(value) if each.init] if is_dataclass(value) else kind._fields
            )
            return self.call(kind, (), {name: getattr(value, name) for name in names})
        name = getattr(value, "__qualname__", kind.__name__)
        return Expression((f"<{name}>",), identity=Unknown(id(value), value))

    def _joined(
        self, start: tuple[str | Expression, ...], args: Iterable[Any], kwargs: Mapping[str, Any], end: str
    ) -> Expression:
        keywords = (Expression((f"{name}=", self.express(value))) for name, value in kwargs.items())
        return Expression((*start, *_with_commas([*map(self.express, args), *keywords]), end))


def public(expression: Expression) -> Expression:
    """The expression itself, if a user's program could run it."""
    for each in expression.walk():
        if isinstance(each.identity, Unknown):
            raise TypeError(
                f"{each.text()} in {expression.text()[:300]} is not a public name of nlpviz, a plain value, "
                "or a part of the result of ui.call"
            )
    return expression


def _is_public(value: Any) -> bool:
    name = getattr(value, "__name__", "") if callable(value) else ""
    return bool(name) and getattr(nlpviz, name, None) is value


def without_defaults(function: Callable[..., Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters if kwargs else {}

    def is_default(name: str, value: Any) -> bool:
        default = parameters[name].default if name in parameters else inspect.Parameter.empty
        return value is default or (
            type(value) is type(default) and isinstance(value, SCALARS) and value == default
        )

    return {name: value for name, value in kwargs.items() if not is_default(name, value)}


def _literal(value: Any) -> str:
    plain = value.item() if isinstance(value, np.generic) else value
    return f"float('{plain}')" if isinstance(plain, float) and not math.isfinite(plain) else repr(plain)


def _with_commas(items: Iterable[Expression]) -> list[str | Expression]:
    pieces: list[str | Expression] = []
    for item in items:
        pieces += [", ", item]
    return pieces[1:]


def _holds_scalars(container: Any) -> bool:
    """Judged by the first few items, since a vocabulary may have a million."""
    items = container.values() if isinstance(container, dict) else container
    return all(isinstance(item, SCALARS) for item, _ in zip(items, range(FEW_ITEMS), strict=False))


def _parts(whole: Any) -> Iterator[tuple[str, Any, Any]]:
    """What an object holds: how to write the access, its key, and the value."""
    if isinstance(whole, tuple) and hasattr(whole, "_fields"):
        yield from ((".{}", name, part) for name, part in zip(whole._fields, whole, strict=True))
    elif isinstance(whole, list | tuple | dict):
        if not _holds_scalars(whole):
            items = whole.items() if isinstance(whole, dict) else enumerate(whole)
            yield from (("[{!r}]", key, part) for key, part in items)
    else:
        attributes = list(getattr(whole, "__dict__", {}).items())
        yield from ((".{}", name, part) for name, part in attributes if not name.startswith("_"))


def _variable(value: Any, expression: Expression) -> str:
    """A name for a result: its class, or else the last word of the function that made it."""
    many = type(value) in (list, tuple) and len(value) > 0
    kind = type(value[0] if many else value)
    if kind.__module__.startswith("nlpviz."):
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", kind.__name__).lower()
        return f"{name.removesuffix('s')}s" if many else name
    if isinstance(value, Path):
        return "path"
    function = expression.pieces[0]
    is_call = isinstance(function, Expression) and expression.pieces[1] == "("
    return re.split(r"[._]", str(function.pieces[-1]))[-1] if is_call else "result"  # type: ignore[union-attr]
