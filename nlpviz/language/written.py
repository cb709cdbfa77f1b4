"""A corpus to count with no download: text that the bundled LSTM wrote.

Like real text, and unlike a grammar's, it has many rare words, and most of its long n-grams occur once.
`python -m nlpviz.language.written` writes the file again.
"""

from nlpviz.core import places
from nlpviz.io import models
from nlpviz.text.vocabulary import END

FILE = places.ASSETS / "examples/language/written.txt"
TOKENS = 60_000


def lstm_text() -> str:
    """60,000 tokens of synthetic text, drawn from the bundled LSTM language model. Nothing in it is a fact."""
    return FILE.read_text(encoding="utf-8")


def write() -> None:
    model, lines, size = models.load("lm"), list[str](), 0
    while size < TOKENS:
        tokens = model.generate(length=200, temperature=0.9, seed=len(lines)).tokens
        lines.append(" ".join(token for token in tokens if token != END) + "\n")
        size += len(tokens)
    FILE.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    write()
