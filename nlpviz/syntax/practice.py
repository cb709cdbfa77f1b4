"""Small trees for exercises. The English ones are model-labelled, by the rules of Universal Dependencies."""

from functools import cache
from itertools import product
from random import Random

from nlpviz.syntax.trees import Tree

# Each word is word/head/label. A head counts from the start of its phrase, and 0 is the verb.
SUBJECTS = (
    "She/0/nsubj",
    "The/2/det girl/0/nsubj",
    "The/3/det old/3/amod farmer/0/nsubj",
    "A/2/det friend/0/nsubj of/5/case the/5/det king/2/nmod",
)
OBJECTS = {
    "sold": "a/2/det horse/0/obj",
    "found": "the/3/det red/3/amod key/0/obj",
    "saw": "them/0/obj",
    "painted": "the/2/det door/0/obj of/5/case the/5/det house/2/nmod",
}
TIMES = ("", "yesterday/0/obl", "on/2/case Monday/0/obl", "after/4/case the/4/det long/4/amod winter/0/obl")


@cache
def english_trees() -> list[Tree]:
    return [_sentence(*parts) for parts in product(SUBJECTS, OBJECTS, TIMES)]


def _sentence(subject: str, verb: str, time: str) -> Tree:
    root = len(subject.split()) + 1
    words: list[str] = []
    heads, labels = [], []
    for phrase in (subject, f"{verb}/0/root", OBJECTS[verb], time):
        start = len(words)
        for word, head, label in (item.split("/") for item in phrase.split()):
            words.append(word)
            heads.append(0 if label == "root" else start + int(head) if int(head) else root)
            labels.append(label)
    return Tree(words, heads, labels)


def letter_tree(random: Random, length: int) -> Tree:
    """Any tree over the words A, B, C, …, so that no knowledge of English gives it away."""
    order = random.sample(range(1, length + 1), length)
    head = {word: random.choice(order[:i]) if i else 0 for i, word in enumerate(order)}
    heads = [head[word] for word in sorted(head)]
    return Tree(list("ABCDEFGH"[:length]), heads, ["dep" if each else "root" for each in heads])


def as_table(tree: Tree, rows: dict[str, list]) -> str:
    """A Markdown table with a column for each word."""
    lines = [["Number", *range(1, len(tree) + 1)], ["---"] * (len(tree) + 1), ["Word", *tree.words]]
    lines += [[name, *cells] for name, cells in rows.items()]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
