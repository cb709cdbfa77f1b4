"""Exercises on transitions, attachment scores, crossing arcs and ambiguity."""

from dataclasses import replace
from random import Random

from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings
from nlpviz.syntax.ambiguity import attach
from nlpviz.syntax.evaluation import attachment_scores
from nlpviz.syntax.practice import as_table, english_trees, letter_tree
from nlpviz.syntax.traces import Derivation
from nlpviz.syntax.trees import Tree, crossings, flaw
from nlpviz.textbook.arc_standard import LEFT_ARC, RIGHT_ARC, SHIFT
from nlpviz.textbook.oracle import oracle

NUMBERING = "Words count from 1, and head 0 is ROOT."
LABELS = ("nsubj", "obj", "obl", "nmod", "amod", "det")
PEOPLE = ("I", "We", "She", "They")
CHAINS = {  # a verb with its object -> the phrases that follow
    "saw the man": ("on the hill", "with a telescope", "near the river", "in the morning", "after the storm"),
    "put the book": ("in the box", "on the table", "by the door", "of the kitchen", "in the house"),
    "found a letter": ("in a drawer", "of the desk", "near the window", "in the office", "of the bank"),
    "met a student": (
        "from the school",
        "at the station",
        "near the bridge",
        "over the river",
        "in the city",
    ),
}


def _view(tree: Tree, view: str, **more: str | int) -> Settings:
    gold = {"text": " ".join(tree.words), "gold": tree.typed_arcs}
    return {"view": view, **gold, **{key.replace("_", "."): value for key, value in more.items()}}


def _names(tree: Tree, words: tuple[int, ...]) -> str:
    return ", ".join(["ROOT", *tree.words][word] for word in words)


def next_move(random: Random) -> Problem:
    wanted, places = random.choice((SHIFT, LEFT_ARC, RIGHT_ARC)), list[int]()
    while not places:  # two words on the stack and one in the buffer, so that all three moves are legal
        tree = random.choice([each for each in english_trees() if len(each) <= 10])
        steps = Derivation(tree, oracle(tree.heads, tree.labels))
        is_open = [len(c.stack) > 2 and c.buffer for c in map(steps.after, range(len(steps)))]
        places = [i for i, step in enumerate(steps) if step.action == wanted and is_open[i]]
    stack, buffer, _ = steps.after(i := random.choice(places))
    s2, s1 = stack[-2:]
    a, b = (f"“{tree.words[word - 1]}” ({word})" for word in (s2, s1))
    waiting = [word for word in buffer if tree.heads[word - 1] == s1]
    if wanted == LEFT_ARC:
        why = f"The head of {a} is {b}, and no dependant of {a} still waits."
    elif wanted == RIGHT_ARC:
        why = f"The head of {b} is {a}, and no dependant of {b} still waits."
    elif tree.heads[s1 - 1] == s2:
        why = (
            f"The head of {b} is {a}, but its own dependant “{tree.words[waiting[0] - 1]}” is still in the "
            "buffer. RIGHT-ARC now would remove it too early."
        )
    else:
        why = "Neither is the head of the other, so no arc can join them."

    def listed(words: tuple[int, ...]) -> str:
        return ", ".join(f"{tree.words[word - 1]} ({word})" if word else "ROOT" for word in words)

    question = (
        f"An arc-standard parser is building this [[gold tree]]. {NUMBERING}\n\n"
        f"{as_table(tree, {'Head': tree.heads})}\n\n"
        f"The [[stack]], with its top last: {listed(stack)}.\n\nThe [[buffer]]: {listed(buffer)}.\n\n"
        "Any word in neither list already has its head. The [[oracle]] makes each arc as early as it safely can. "
        "Which move does it make next?"
    )
    working = f"The top two words of the stack are {a} and {b}. {why} So the move is **{wanted}**."
    return Problem(
        question, wanted, working, _view(tree, "Oracle", oracle_step=i), (SHIFT, LEFT_ARC, RIGHT_ARC)
    )


def follow_moves(random: Random) -> Problem:
    while not (tree := letter_tree(random, 5)).is_projective:
        pass
    steps = Derivation(tree, oracle(tree.heads, tree.labels))
    made = {step.arcs[-1][1]: i for i, step in enumerate(steps) if step.action != SHIFT}
    word = random.choice(sorted(made, key=made.__getitem__)[1:-1])  # not the first arc, nor ROOT's
    name, head = tree.words[word - 1], tree.words[tree.heads[word - 1] - 1]
    question = (
        "An [[arc-standard]] parser starts with ROOT on its [[stack]], and the words A, B, C, D, E in its "
        f"[[buffer]]. It makes these moves:\n\n{', '.join(step.action for step in steps)}.\n\n"
        f"Which word becomes the [[head|head word]] of {name}?"
    )
    rows = [
        f"| {i} | {step.action} | {_names(tree, step.stack)} | "
        f"{'' if step.action == SHIFT else _names(tree, step.arcs[-1][:2]).replace(', ', ' → ')} |"
        for i, step in enumerate(steps[: made[word] + 1], 1)
    ]
    table = "\n".join(["| Step | Move | Stack after it | New arc |", "|---|---|---|---|", *rows])
    working = f"{table}\n\nSo the head of {name} is **{head}**."
    choices = tuple(each for each in tree.words if each != name)
    return Problem(question, head, working, _view(tree, "Oracle", oracle_step=made[word]), choices)


def attachment_score(random: Random) -> Problem:
    gold = random.choice([each for each in english_trees() if 6 <= len(each) <= 9])
    words = [i for i, head in enumerate(gold.heads) if head]
    while True:
        heads, labels = list(gold.heads), list(gold.labels)
        for i in random.sample(words, random.randint(1, 3)):
            heads[i] = random.choice([h for h in range(1, len(gold) + 1) if h not in (i + 1, heads[i])])
        for i in random.sample(words, random.randint(1, 2)):
            labels[i] = random.choice([label for label in LABELS if label != labels[i]])
        if not flaw(heads):
            break
    parsed = replace(gold, heads=heads, labels=labels)
    scores, name = attachment_scores([parsed], [gold]), random.choice(("UAS", "LAS"))
    right, answer = (scores.right_heads, scores.uas) if name == "UAS" else (scores.right_arcs, scores.las)
    rows: dict[str, list] = {
        "Gold head": gold.heads,
        "Gold label": gold.labels,
        "Parser's head": heads,
        "Parser's label": labels,
    }
    question = (
        f"Here are a sentence's [[gold tree]] and a parser's tree. {NUMBERING}\n\n{as_table(gold, rows)}\n\n"
        f"What is the parser's {name}, as a number from 0 to 100?"
    )
    compared = 3 if name == "LAS" else 1  # of (head, dependant, label)
    pairs = zip(parsed.arcs, gold.arcs, strict=True)
    wrong = [str(ours[1]) for ours, true in pairs if ours[:compared] != true[:compared]]
    rule = "both its head and its label are" if name == "LAS" else "its head is"
    working = (
        f"For {name}, a word counts if {rule} right. These words fail: {', '.join(wrong)}. "
        f"So {name} = 100 × {right} / {scores.words} = **{answer:.1f}**."
    )
    return Problem(question, answer, working, _view(gold, "Scores", parse=parsed.typed_arcs), places=1)


def crossing_arcs(random: Random) -> Problem:
    wanted = random.randint(1, 4)
    while len(pairs := crossings((tree := letter_tree(random, random.randint(5, 6))).heads)) != wanted:
        pass
    question = (
        f"Draw this tree's [[arcs]] above its words. {NUMBERING} Put ROOT to the left of word 1, and draw its "
        f"arc too.\n\n{as_table(tree, {'Head': tree.heads})}\n\n"
        "How many pairs of arcs cross? Two arcs that share a word do not cross."
    )

    def ends(word: int) -> str:
        return "–".join(map(str, sorted((word, tree.heads[word - 1]))))

    working = (
        f"Write each arc by its two ends: {', '.join(map(ends, range(1, len(tree) + 1)))}. Two arcs cross if "
        "one has an end strictly between the other's ends, and an end strictly outside them. That holds for "
        f"{'; '.join(f'{ends(a)} and {ends(b)}' for a, b in pairs)}. So the count is **{len(pairs)}**."
    )
    return Problem(question, len(pairs), working, _view(tree, "Oracle", oracle_step=0))


def count_readings(random: Random) -> Problem:
    start, k = random.choice(list(CHAINS)), random.randint(2, 5)
    text, phrases = f"{random.choice(PEOPLE)} {start}", CHAINS[start][:k]
    counts = [len(list(attach([0, 1], range(2, 2 + n)))) for n in range(1, k + 1)]
    question = (
        f"“{text} {' '.join(f'({phrase})' for phrase in phrases)}.”\n\n"
        "Each [[prepositional phrase]] in brackets attaches to the verb, or to a noun between the verb and itself. "
        "No arcs may cross. How many different trees are there, whether or not they make sense?"
    )
    working = (
        f"After a verb and its object, $k$ phrases give the [[Catalan number]] $C_{{k+1}}$ of trees. Here $k = {k}$:"
        f"\n\n$$C_{k + 1} = \\frac{{{2 * k + 2}!}}{{{k + 2}! \\, {k + 1}!}} = {counts[-1]}$$\n\n"
        f"Phrase by phrase, the count grows as {', '.join(map(str, counts))}."
    )
    return Problem(
        question, counts[-1], working, {"view": "Ambiguity", "text": f"{text} {' '.join(phrases)}."}
    )


EXERCISES = {
    "parser-move": Kind("The next parser move", next_move),
    "parser-arcs": Kind("From moves to arcs", follow_moves),
    "attachment-score": Kind("UAS and LAS", attachment_score),
    "crossing-arcs": Kind("Crossing arcs", crossing_arcs),
    "attachment-readings": Kind("Counting readings", count_readings),
}
