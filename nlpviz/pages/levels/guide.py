from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.levels.explanations import TABS

EXAMPLES = {
    "A short life": "Marie Curie studied chemistry in Paris. Curie later discovered two elements. "
    "Paris still honours her work.",
    "One word, two classes": "They book a room. She reads a book.",
    "Irregular forms": "The children went home and saw the mice.",
    "A change of topic": "The chef baked bread with flour and butter. She served the bread with cheese and soup. "
    "Parliament passed a new election law.",
    "Spelling and sound": "Though the tough boy coughed, he got through.",
}

GUIDE = Guide(
    title="Levels of language",
    line="One text as sounds, word forms, a tree, meanings and a discourse.",
    tabs=TABS,
    builds_on=("word_vectors", "window_classifier"),
    experiments=(
        Experiment(
            "Though, tough, coughed, through: how many vowel sounds for “ough”?",
            "Four words share the letters “ough”, and no two of them share its vowel.",
            {"text": EXAMPLES["Spelling and sound"]},
            predictions=("One", "Two", "Three", "Four"),
            right=3,
        ),
        Experiment(
            "“They book a room. She reads a book.” What changes for “book”?",
            "A verb in the first sentence and a noun in the second (click it). Context changes its tag, but not "
            "its sounds or neighbours.",
            {"text": EXAMPLES["One word, two classes"]},
            predictions=("Its part of speech", "Its sounds", "Its nearest word vectors", "Nothing"),
            right=0,
        ),
        Experiment(
            "Baking bread, serving it, passing a law: which two are closest?",
            "The first two sentences share “bread” and have the highest cosine. The third shares no noun with them.",
            {"text": EXAMPLES["A change of topic"], "view": "Discourse"},
            predictions=("Baking and the law", "Baking and serving", "Serving and the law"),
            right=1,
        ),
    ),
    terms={
        "phonetics": {"text": EXAMPLES["Spelling and sound"]},
        "morphology": {"text": EXAMPLES["Irregular forms"]},
        "lemma": {"text": EXAMPLES["Irregular forms"]},
        "part-of-speech tagging": {"text": EXAMPLES["One word, two classes"]},
        "discourse": {"view": "Discourse"},
        "entity grid": {"view": "Discourse"},
        "spaCy": {},
    },
)
