"""Synthetic news, drawn from the grammar in assets/examples/words/news.toml.

Each story keeps to one topic, so TF-IDF has something to find. Words of one kind fill the same slots, and
pairs such as "France" and "Paris" share other words, so word vectors can learn neighbours and analogies.
"""

import random
import re
import tomllib
from functools import cache

from nlpviz.core import places

STORIES = 960
SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
Row = dict[str, str]


@cache
def synthetic_news() -> str:
    """The text of 960 generated news stories, one a line. It is the same every time, and needs no download."""
    grammar = tomllib.loads((places.ASSETS / "examples/words/news.toml").read_text(encoding="utf-8"))
    words = {name: options.split("|") for name, options in grammar["words"].items()}
    weights = {name: [1 / (rank + 2) for rank in range(len(each))] for name, each in words.items()}  # Zipf
    story_tables, sentence_tables = (
        {name: _rows(table) for name, table in grammar[part].items()} for part in ("story", "sentence")
    )
    topics = [grammar["topics"][name].splitlines() for name in [*grammar["topics"], *2 * grammar["common"]]]
    shared, draw = grammar["shared"]["sentences"].splitlines(), random.Random(0)

    def rows_from(tables: dict[str, list[Row]]) -> dict[str, Row]:
        return {name: draw.choice(rows) for name, rows in tables.items()}

    def fill(template: str, rows: dict[str, Row]) -> str:
        def word(slot: re.Match[str]) -> str:
            name, column = slot.groups()
            return rows[name][column] if column else fill(draw.choices(words[name], weights[name])[0], rows)

        return SLOT.sub(word, template)

    def story(topic: list[str]) -> str:
        lasting = rows_from(story_tables)
        templates = draw.sample(topic, draw.randint(5, len(topic))) + draw.sample(shared, draw.randint(0, 2))
        sentences = (fill(template, lasting | rows_from(sentence_tables)) for template in templates)
        return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)

    text = "\n".join(story(topics[n % len(topics)]) for n in range(STORIES))
    return re.sub(r"\b([Aa]) (?=[aeio])", r"\1n ", text)


def _rows(table: str) -> list[Row]:
    """The first line names the columns."""
    columns, *lines = (line.split() for line in table.splitlines())
    return [dict(zip(columns, line, strict=True)) for line in lines]
