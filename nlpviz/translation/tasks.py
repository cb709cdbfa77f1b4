"""Synthetic tasks that a small encoder-decoder learns in seconds, a character at a time."""

import datetime
import random
from collections.abc import Callable

from nlpviz.core.errors import InputError
from nlpviz.io.tatoeba import Pair

# Written out because strftime's names change with the computer's locale.
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
DATE_FORMS = (
    "{day} {month} {year}",
    "{month} {day}, {year}",
    "{day} {month:.3} {year}",
    "{month:.3} {day} {year}",
    "{weekday} {day} {month:.3} {year}",
    "{day}.{number}.{year}",
    "{day:02}/{number:02}/{year}",
)


def _date(chance: random.Random) -> Pair:
    date = datetime.date(1900, 1, 1) + datetime.timedelta(days=chance.randrange(200 * 365))
    written = chance.choice(DATE_FORMS).format(
        day=date.day,
        number=date.month,
        month=MONTHS[date.month - 1],
        weekday=WEEKDAYS[date.weekday()],
        year=date.year,
    )
    return written, date.isoformat()


def _reversal(chance: random.Random) -> Pair:
    letters = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=chance.randint(3, 12)))
    return letters, letters[::-1]


TASKS: dict[str, Callable[[random.Random], Pair]] = {"dates": _date, "reverse": _reversal}


def task_pairs(task: str, count: int, *, seed: int = 0) -> list[Pair]:
    """Up to `count` pairs with distinct sources, so that any slice of them can be held out."""
    if task not in TASKS:
        raise InputError(f"The task must be one of {', '.join(TASKS)}.")
    chance = random.Random(seed)
    return list(dict(TASKS[task](chance) for _ in range(count)).items())
