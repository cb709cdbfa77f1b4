"""From scores to tags to entities, and scoring them by the rules of CoNLL 2003."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.networks.traces import Entity, EntityScores, Mistake, Tagged
from nlpviz.textbook.viterbi import viterbi


def entities(tags: Sequence[str]) -> list[Entity]:
    """The spans that IOB1, IOB2, BIOES, BMES or BILOU tags mark. An I- with nothing to continue starts a span."""
    found: list[Entity] = []
    continues = False
    for i, tag in enumerate(tags):
        if continues and tag[0] in "IMEL" and tag[2:] == found[-1].kind:
            found[-1] = found[-1]._replace(end=i + 1)
        elif tag != "O":
            found.append(Entity(i, i + 1, tag[2:]))
        continues = tag[0] in "BIM"
    return found


def iob2(spans: Iterable[Entity], length: int) -> tuple[str, ...]:
    """B- on the first word of each entity, I- on the rest, and O outside."""
    tags = ["O"] * length
    for start, end, kind in spans:
        tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return tuple(tags)


def best_legal_tags(scores: np.ndarray, lengths: Sequence[int], tags: Sequence[str]) -> list[list[str]]:
    """The tags with the highest total score in which I-X only follows B-X or I-X.

    `scores` is (word, tag), for sentences of these `lengths` end to end.
    """
    follows = [[not tag.startswith("I-") or tag[2:] == before[2:] for tag in tags] for before in tags]
    transition, outside = np.where(follows, 0.0, -np.inf), tags.index("O")
    best_alone, found = scores.argmax(1).tolist(), []
    for start, end in pairwise(accumulate(lengths, initial=0)):
        run = best_alone[start:end]
        # Mostly each word's own best tag is legal where it stands, and then no search can do better.
        if not all(follows[j][k] for j, k in pairwise([outside, *run])):
            run = viterbi(scores[start:end], transition[outside], transition)
        found.append([tags[k] for k in run])
    return found


def score_entities(gold: Tagged, predicted: Tagged, report: Report = ignore) -> EntityScores:
    """Precision, recall and F1 of predicted tags, and each mistake."""
    if list(map(len, gold.tags)) != list(map(len, predicted.tags)):
        raise InputError("The gold and predicted tags differ in their numbers of sentences or words.")
    right, offered, wanted = Counter[str](), Counter[str](), Counter[str]()
    mistakes: list[Mistake] = []
    for sentence, (gold_tags, tags) in enumerate(zip(gold.tags, predicted.tags, strict=True)):
        if sentence % 10_000 == 0:
            report(Progress(sentence / len(gold.tags), "Scoring"))
        true, found = set(entities(gold_tags)), set(entities(tags))
        for counter, spans in ((right, true & found), (offered, found), (wanted, true)):
            counter.update(span.kind for span in spans)
        mistakes += explain(sentence, sorted(true - found), sorted(found - true))

    kinds = sorted(offered | wanted)
    hits, guesses, truths = (np.array([*(c[k] for k in kinds), c.total()]) for c in (right, offered, wanted))
    return EntityScores(
        kinds=(*kinds, "all"),
        precision=100 * hits / np.maximum(guesses, 1),
        recall=100 * hits / np.maximum(truths, 1),
        f1=200 * hits / np.maximum(guesses + truths, 1),  # 2PR / (P + R)
        support=truths,
        true_positives=hits,
        false_positives=guesses - hits,
        mistakes=tuple(mistakes),
        gold=gold,
        predicted=predicted,
    )


def score_tags(words: Sequence[str], gold: Sequence[str], predicted: Sequence[str]) -> EntityScores:
    """Precision, recall and F1 of one text's predicted tags. Each argument has an item for each word."""
    if any(isinstance(each, str) for each in (words, gold, predicted)):
        raise InputError("Give the words and the tags as lists, not as strings.")
    if not len(words) == len(gold) == len(predicted) > 0:
        raise InputError(
            f"Each word needs a gold and a predicted tag. Words: {len(words):,}. Gold tags: {len(gold):,}. "
            f"Predicted tags: {len(predicted):,}."
        )
    if wrong := [str(tag) for tag in (*gold, *predicted) if not re.fullmatch(r"O|[BIMELSU]-.+", str(tag))]:
        raise InputError(f"Write each tag as O, or like B-PER or I-PER, not “{wrong[0][:20]}”.")
    text = (tuple(words),)
    return score_entities(Tagged(text, (tuple(gold),)), Tagged(text, (tuple(predicted),)))


def explain(sentence: int, missed: list[Entity], extra: list[Entity]) -> Iterator[Mistake]:
    """Pair each entity that was not found with a wrong guess that overlaps it, if there is one."""
    for gold in missed:
        guess = next((e for e in extra if e.start < gold.end and gold.start < e.end), None)
        if guess is None:
            yield Mistake(sentence, "missed", gold, None)
        else:
            extra.remove(guess)
            same_span = (guess.start, guess.end) == (gold.start, gold.end)
            yield Mistake(sentence, "wrong type" if same_span else "wrong boundary", gold, guess)
    yield from (Mistake(sentence, "spurious", None, guess) for guess in extra)
