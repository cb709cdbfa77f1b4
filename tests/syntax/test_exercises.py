"""Each exercise is solved again from its printed question, and its view holds the answer."""

import math
import re
from itertools import combinations, permutations, product

import pytest

import nlpviz
from nlpviz.pages.levels.exercises import NOUNS
from nlpviz.pages.parser.exercises import CHAINS, PEOPLE
from nlpviz.syntax.practice import english_trees


def problems(kind):
    return [nlpviz.exercise(kind, seed) for seed in range(60)]


def table(problem):
    rows = [line.strip("| ").split(" | ") for line in problem.question.splitlines() if line[:2] == "| "]
    return {name: [int(cell) if cell.isdigit() else cell for cell in cells] for name, *cells in rows}


def cross(one, other):
    (a, b), (c, d) = sorted(map(sorted, (one, other)))
    return a < c < b < d


def test_the_next_move():
    for problem in problems("parser-move"):
        head = dict(enumerate(table(problem)["Head"], 1))
        stack, buffer = (
            [*map(int, re.findall(r"\((\d+)\)", part))] for part in problem.question.split("buffer")
        )
        s2, s1 = stack[-2:]
        is_right = head[s1] == s2 and s1 not in map(head.get, buffer)
        assert problem.answer == ("LEFT-ARC" if head[s2] == s1 else "RIGHT-ARC" if is_right else "SHIFT")
    assert any("too early" in problem.working for problem in problems("parser-move"))


def test_from_moves_to_arcs():
    for problem in problems("parser-arcs"):
        stack, buffer, head = ["ROOT"], list("ABCDE"), {}
        for move in re.findall("SHIFT|LEFT|RIGHT", problem.question):
            if move == "SHIFT":
                stack.append(buffer.pop(0))
            else:
                dependant = stack.pop(-2 if move == "LEFT" else -1)
                head[dependant] = stack[-1]
        assert problem.answer == head[problem.question[-2]]


def test_attachment_scores():
    for problem in problems("attachment-score"):
        rows, parts = table(problem), ["head", "label"][: 1 + ("LAS" in problem.question)]
        words = range(len(rows["Word"]))
        right = sum(
            all(rows[f"Gold {part}"][i] == rows[f"Parser's {part}"][i] for part in parts) for i in words
        )
        assert problem.answer == pytest.approx(100 * right / len(words))


def test_crossing_arcs():
    for problem in problems("crossing-arcs"):
        arcs = enumerate(table(problem)["Head"], 1)
        assert problem.answer == sum(cross(*pair) for pair in combinations(arcs, 2))


def test_readings_by_trying_every_head():
    for problem in problems("attachment-readings"):
        phrases = range(2, 2 + problem.question.count("("))  # after the verb, 0, and its object, 1
        trees = ([(0, 1), *zip(heads, phrases, strict=True)] for heads in product(*map(range, phrases)))
        assert problem.answer == sum(
            not any(cross(*pair) for pair in combinations(arcs, 2)) for arcs in trees
        )


def test_phrase_size():
    for problem in problems("phrase-size"):
        rows = table(problem)
        top, size = rows["Word"].index(re.search("“(.+?)”", problem.question)[1]) + 1, 0
        for word in rows["Number"]:
            while word not in (0, top):
                word = rows["Head"][word - 1]
            size += word == top
        assert problem.answer == size


def test_topic_cosine():
    for problem in problems("topic-cosine"):
        ab, ac, bc = map(float, re.findall(r"0\.\d+", problem.question))
        assert problem.answer == pytest.approx((ac + bc) / math.sqrt(2 + 2 * ab))


def test_the_bundled_parser_reads_every_exercises_sentence_as_the_exercise_does():
    parser, trees = nlpviz.load("parser"), english_trees()
    assert [tree.heads for tree in parser.parse(trees)] == [tree.heads for tree in trees]
    for who, start, (k, count) in product(PEOPLE, CHAINS, {2: 5, 3: 14, 4: 42, 5: 132}.items()):
        [tree] = parser.parse([f"{who} {start} {' '.join(CHAINS[start][:k])} .".split()])
        assert len(nlpviz.readings(tree, lambda trees: [0.0] * len(trees)).trees) == count, tree.text
    for a, b in (pair for group in NOUNS for pair in permutations(group, 2)):
        sentences = nlpviz.read_levels(f"The {a} and the {b}. The {a}.").sentences
        assert [each.content for each in sentences] == [[a, b], [a]]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_views_hold_the_answers(open_page, seed):
    def opened(kind):
        problem = nlpviz.exercise(kind, seed)
        return problem, open_page(problem.page, problem.settings)

    for kind, form in {"parser-move": "^{} ", "parser-arcs": "of “\u2068?{}\u2069?”"}.items():
        problem, run = opened(kind)
        assert re.search(
            form.format(problem.answer), run.figures["oracle"].captions[int(run.view["oracle.step"])]
        )
    notes = {
        "attachment-score": "= {}%",
        "crossing-arcs": "(pairs: {})",
        "attachment-readings": "= {}, each",
        "topic-cosine": "= {}.",
    }
    for kind, form in notes.items():
        problem, run = opened(kind)
        assert form.format(problem.answer_text) in " ".join(run.notes)
    problem, run = opened("phrase-size")
    assert run.figures["main"].table["head"] == table(problem)["Head"]


@pytest.mark.parametrize(
    ("arcs", "message"),
    [
        ("2 0", "Words: 3. Heads: 2"),
        ("2 0 x", "not “x”"),
        ("0 0 2", "2 words have head 0"),
        ("3 0 1", "circle"),
    ],
)
def test_a_bad_typed_tree_is_named(open_page, arcs, message):
    assert message in open_page("parser", {"view": "Oracle", "text": "a b c", "gold": arcs}).errors[0]


def test_typed_trees_last_as_long_as_their_sentence(open_page):
    run = open_page("parser", {"view": "Scores", "text": "a b c", "gold": "2 0 2", "parse": "2 0 1"})
    assert "2 / 3 = 66.7%" in run.notes[0] and not run.models
    run = run.change({"text": "We like tea."})
    assert not {"gold", "parse"} & set(run.view) and "stands in" in run.notes[-1]
