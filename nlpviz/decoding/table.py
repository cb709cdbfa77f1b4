"""A model that is a typed table, small enough to search by hand."""

import math
import re

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.decoding.prompted import CONTINUATION, Prompted

TABLE = "table"  # its name, where a model is asked for
START, END = "<s>", "</s>"
FORM = "Write each row like “<s>: the 0.6, a 0.4”, and split rows by | or by lines."


def prompt_table(text: str) -> Prompted:
    """Each row gives the next token's probabilities after one token. A token with no row ends the output."""
    rows = _rows(text)
    tokens = list(dict.fromkeys([END, START, *(token for row in rows.values() for token in row)]))
    if unused := [token for token in rows if token not in tokens]:
        raise InputError(f"“{unused[0]}” has a row, but no row leads to it: check its spelling.")
    p = np.array([[rows.get(before, {END: 1}).get(token, 0) for token in tokens] for before in tokens], float)
    with np.errstate(divide="ignore"):
        log_p = np.log(p)
    return Prompted(
        lambda prefixes: log_p[[y[-1] if y else tokens.index(START) for y in prefixes]],
        end=0,
        vocabulary=len(tokens) - 1,  # all but the start
        max_length=CONTINUATION,
        labels=lambda ids: [tokens[i] for i in ids],
        text=lambda ids: " ".join(tokens[i] for i in ids if tokens[i] != END),
        begins=True,
    )


def _rows(text: str) -> dict[str, dict[str, float]]:
    rows: dict[str, dict[str, float]] = {}
    for line in filter(str.strip, re.split(r"[|\n]", text)):
        before, _, rest = map(str.strip, line.partition(":"))
        cells = [
            re.fullmatch(r"(\S+)\s+(\d+\.?\d*|\.\d+)", cell.strip()) for cell in rest.rstrip(",").split(",")
        ]
        row = {cell[1]: float(cell[2]) for cell in cells if cell}
        if len(row) < len(cells) or before in rows:
            raise InputError(f"The row “{line.strip()[:60]}” cannot be read, or repeats a token. {FORM}")
        if not math.isclose(total := sum(row.values()), 1, abs_tol=0.015):  # three times 0.33 will do
            raise InputError(f"The probabilities after “{before[:40]}” add up to {total:g}, and not to 1.")
        rows[before] = {token: p / total for token, p in row.items()}
    if START not in rows:
        raise InputError(f"The table needs a row for {START}, the start. {FORM}")
    return rows
