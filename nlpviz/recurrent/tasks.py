"""Made-up tasks, each of which needs one plain job from a unit.

A task writes a random text of a given length, and the right label under each character. `SKIP`
marks a character at which no answer can be known, and which is not scored.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from nlpviz.core.errors import InputError
from nlpviz.recurrent.traces import SKIP, TaskExample

KEYS = "ABCD"
DEEPEST = 5


def counting(random: Random, length: int) -> tuple[str, str]:
    """`aaabbb aabb`: the label is the next character, which is certain once the b's begin."""
    text = ""
    while len(text) <= length:
        n = random.randint(1, 10)
        text += "a" * n + "b" * n + " "
    return text[:length], "".join(SKIP if text[t] == "a" else text[t + 1] for t in range(length))


def brackets(random: Random, length: int) -> tuple[str, str]:
    """`(x(x)x)`: the label is the number of brackets that are open."""
    text, labels, depth = "", "", 0
    for _ in range(length):
        character = random.choice({0: "xx(", DEEPEST: "xx)"}.get(depth, "xx()"))
        depth += (character == "(") - (character == ")")
        text, labels = text + character, labels + str(depth)
    return text, labels


def quotes(random: Random, length: int) -> tuple[str, str]:
    """`xy"zzx"y`: the label is 1 inside quotes. One mark both opens and closes, so a unit must flip."""
    text = "".join(random.choices('xyz "', (3, 3, 3, 2, 1.5), k=length))
    return text, "".join(str(text.count('"', 0, t + 1) % 2) for t in range(length))


def recall(random: Random, gap: int) -> tuple[str, str]:
    """`Bxzyx?`: at the question mark, the label is the capital that came `gap` letters before."""
    key = random.choice(KEYS)
    return key + "".join(random.choices("xyz", k=gap)) + "?", SKIP * (gap + 1) + key


def memory(random: Random, length: int) -> tuple[str, str]:
    """Several rounds of `recall`, with gaps of 2 to 20."""
    text, labels = "", ""
    while len(text) < length:
        more, answers = recall(random, random.randint(2, 20))
        text, labels = text + more, labels + answers
    return text[:length], labels[:length]


def lookahead(random: Random, length: int) -> tuple[str, str]:
    """`xzy! yx?`: the label is the mark that will end the word, which only a backward reader knows."""
    text, labels = "", ""
    while len(text) < length:
        word, mark = "".join(random.choices("xyz", k=random.randint(2, 9))), random.choice("!?")
        whole = len(text) + len(word) < length
        text, labels = text + word + mark + " ", labels + (mark if whole else SKIP) * len(word) + SKIP * 2
    return text[:length], labels[:length]


@dataclass(frozen=True)
class Task:
    write: Callable[..., tuple[str, str]]  # (random, length)
    alphabet: str
    labels: str  # empty where the label is the next character
    question: str


TASKS = {
    "counting": Task(
        counting, "ab ", "", "Predict the next character: as many b's follow as there were a's."
    ),
    "brackets": Task(brackets, "x()", "012345", "Say at each character how many brackets are open."),
    "quotes": Task(
        quotes, 'xyz "', "01", "Say at each character whether it is inside quotes (1) or not (0)."
    ),
    "memory": Task(memory, KEYS + "xyz?", KEYS, "At each question mark, name the last capital letter."),
    "lookahead": Task(lookahead, "xyz!? ", "!?", "Say at each letter which mark will end its word."),
}


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise InputError(f"There is no task “{name}”. The tasks are {', '.join(TASKS)}.")
    return TASKS[name]


def sequence_task(name: str, length: int = 72) -> TaskExample:
    """An example of one of `train_recurrent`'s made-up tasks: a `.text`, and its right `.labels`."""
    return TaskExample(*task_named(name).write(Random("sample"), length))
