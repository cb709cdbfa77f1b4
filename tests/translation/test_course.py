"""The chapter's exercises against solutions from their printed words alone, and the numbers that its tours quote."""

import math
import re
from collections import Counter

import pytest
import sacrebleu
from nltk.translate import AlignedSent, IBMModel1

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import View, read_lesson
from nlpviz.course.prose import plain_text


def rows(question):
    lines = [
        line.strip("|").split("|") for line in question.splitlines() if line[:1] == "|" and "---" not in line
    ]
    return [[cell.strip() for cell in line] for line in lines]


def attention(question):
    s, *states = ([int(x), int(y)] for x, y in re.findall(r"\((-?\d), (-?\d)\)", question))
    powers = [math.exp(s[0] * x + s[1] * y) for x, y in states]
    weights, words = [each / sum(powers) for each in powers], re.findall("“(.+?)”", question)
    if "context" not in question:
        return weights[words.index(words[-1])]
    return sum(w * a["second" in question] for w, a in zip(weights, states, strict=True))


def em(question):
    corpus = [AlignedSent(french.split(), english.split()) for french, english in rows(question)[1:]]
    f, e = re.findall(r"text\{(.+?)\}", question)
    return IBMModel1(corpus, 1).translation_table[f][e]


def beam(question):
    _, start, _, *after = ([*row[1:]] for row in rows(question))
    kept = sorted(zip(map(float, start), after, strict=True))[-2:]
    products = sorted(p * float(q) for p, row in kept for q in row)
    return math.log(products[-2 if "less likely" in question else -1])


def sampling(question):
    (_, *words), (_, *numbers) = rows(question)
    p = Counter(dict(zip(words, map(float, numbers), strict=True)))
    setting = float(re.search(r"\$[kp] = (.+?)\$", question)[1])
    if τ := re.search(r"temperature of (.+?),", question):
        kept = {word: x ** (1 / float(τ[1])) for word, x in p.most_common(int(setting))}
    else:
        kept = next(top for k in range(1, 6) if sum((top := dict(p.most_common(k))).values()) >= setting)
    return kept[re.search("“(.+?)”", question)[1]] / sum(kept.values())


def bleu(question):
    hypothesis, *references = re.findall(r"^- .+?: (.+)$", question, re.M)
    score = sacrebleu.BLEU(max_ngram_order=2).corpus_score([hypothesis], [[each] for each in references])
    if "clipped" in question:
        return score.precisions["p_2" in question] / 100
    return score.bp if "brevity" in question else score.score


SOLVERS = {
    "alignment-weight": attention,
    "context-vector": attention,
    "em-round": em,
    "beam-step": beam,
    "top-k-sampling": sampling,
    "top-p-sampling": sampling,
    "clipped-precision": bleu,
    "brevity-penalty": bleu,
    "bleu-score": bleu,
}


@pytest.mark.parametrize("kind", SOLVERS)
def test_an_exercise_can_be_solved_from_its_words(kind):
    for seed in range(100):
        problem = nlpviz.exercise(kind, seed)
        assert problem.answer == pytest.approx(SOLVERS[kind](plain_text(problem.question))), seed
        assert abs(problem.answer) > 0.05 and problem.answer_text.replace("−", "-") in problem.working


def texts_of(figure):
    """All that a drawing, or a stepper or panels of drawings, writes."""
    parts = getattr(figure, "figures", None) or [getattr(figure, "frames", None)]
    return (
        figure.body
        if isinstance(getattr(figure, "body", None), str)
        else "".join(texts_of(x) for x in parts if x)
    )


@pytest.mark.parametrize("kind", SOLVERS)
def test_the_view_of_an_exercise_holds_its_answer(open_page, kind):
    problem = nlpviz.exercise(kind, 1)
    run = open_page(problem.page, problem.settings)
    shown = run.notes[0] if kind == "em-round" else texts_of(next(iter(run.figures.values())))
    words = " ".join(re.findall(r">([^<]+)<", shown)) or shown
    numbers = [float(x) for x in re.findall(r"-?\d+\.\d+", words.replace("−", "-"))]
    assert min(abs(x - problem.answer) for x in numbers) < 0.0051


QUOTED = {  # for a step of a tour or the lecture: what its figure must write
    "One summary is too small": ["My father forgot his car and his uncle"],
    "Let the decoder look back": ["0.74"],
    "Turn scores into weights": ["7.389", "sum 11.11", "0.665"],
    "Average the states": ["(0.579, 1.575)"],
    "The decoder writes what it looks at": ["My car bought a red car."],
    "One step of beam search": ["−1.02", "−1.61", ">a dog<"],
    "Short outputs have an advantage": ["−0.92", "−1.09", ">I think so<"],
    "Temperature": ["0.685"],
    "Top-k": ["0.735"],
    "Top-p": ["0.526"],
    "The search changes the output": [
        "got a lucky",
        "8 model calls",
        "16 model calls",
        "ruled out all but one",
    ],
    "Count the shared words": ["5/6"],
    "Repeating a word does not pay": ["3/6"],
    "Pairs of words test the order": ["3/5"],
    "Saying little does not pay": ["6/4) = 0.607"],
    "Put the parts together": ["4/5", "3/4", "0.819", "63.42"],
    "BLEU does not know meaning": ["5.67"],
    "BLEU, n-gram by n-gram": ["7/9", "2/6"],
}


@pytest.fixture(scope="module")
def steps():
    files = ["lessons/5-translation", "tours/translation", "tours/decoding", "tours/bleu"]
    return {
        v.title: v
        for file in files
        for v in read_lesson(ASSETS / f"{file}.json").views
        if isinstance(v, View)
    }


@pytest.mark.parametrize("title", QUOTED)
def test_a_caption_quotes_its_figure(open_page, steps, title):
    written = texts_of(next(iter(open_page(steps[title].page, steps[title].settings).figures.values())))
    assert not [each for each in QUOTED[title] if each not in written]


def test_the_captions_of_the_charts_hold(open_page, steps):
    run = open_page("translation", steps["Add up the shares: the M step"].settings)
    assert "got 0.667 from “la”, and 1.333 in all" in run.notes[0] and r"= \frac{0.5}{" in run.equations[0]
    assert "0.375" in run.equations[0]
    later = run.change({"round": 3})
    t = float(re.search(r"= \\frac\{([\d.]+)\}", later.equations[0])[1])
    assert f"t(la | the) = {t:.3f}" in later.notes[0]
    texts = nlpviz.simulated_test_set()
    test = nlpviz.compare_systems(texts.systems, texts.references).bootstrap
    anywhere, rare, late = test.scores
    assert (round(anywhere), round(late), round(rare - anywhere, 1)) == (59, 59, 3.8)
    assert test.wins[1, 0] == 1 and 0.3 < test.wins[2, 0] < 0.7
    assert (
        round(
            nlpviz.sentence_bleu(
                "day the twice ferry a river old the crosses", "the old ferry crosses the river twice a day"
            ).sentence.score,
            2,
        )
        == 8.26
    )


@pytest.mark.parametrize(
    ("page", "settings", "cause"),
    [
        ("translation", {"view": "By hand", "state": "1 x"}, "not a list of numbers"),
        ("translation", {"view": "By hand", "state": "1 2 3"}, "s has 3 and “le” has 2"),
        ("translation", {"view": "By hand", "state": "1 999"}, "from −10 to 10"),
        (
            "translation",
            {"view": "Statistical", "corpus": "typed", "typed-pairs": "le chat"},
            "both of its sides",
        ),
    ],
)
def test_typed_numbers_that_cannot_be_used_are_named(open_page, page, settings, cause):
    assert cause in open_page(page, settings).errors[0]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("<s>: a 0.5, b 0.4", "add up to 0.9"),
        ("a: b 1", "needs a row for <s>"),
        ("hello", "cannot be read"),
        ("<s>: a 1 | A: b 1", "no row leads"),
    ],
)
def test_a_wrong_table_is_named(table, cause):
    with pytest.raises(InputError, match=cause):
        nlpviz.decode(table, "table")


def test_a_table_that_never_ends_is_cut():
    four = nlpviz.compare_decoders("<s>: ha 1 | ha: ha 1", "table")
    assert all(each.is_cut for each in four.all) and "(cut)" in nlpviz.plot(four).body
