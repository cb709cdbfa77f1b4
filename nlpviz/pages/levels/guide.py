from nlpviz.course.guides import Experiment, Guide

EXAMPLES = {
    "A short life": "Marie Curie studied chemistry in Paris. Curie later discovered two elements. "
    "Paris still honours her work.",
    "One word, two classes": "They book a room. She reads a book.",
    "Irregular forms": "The children went home and fed the mice.",
    "A change of topic": "The chef baked bread with flour and butter. She served the bread with cheese and soup. "
    "Parliament passed a new election law.",
    "Spelling and sound": "Though the tough boy coughed, he got through.",
}

GUIDE = Guide(
    title="Levels of language",
    line="One text as sounds, word forms, a tree, meanings and a discourse. Hover over a word to follow it.",
    how=r"""
    | Level | Question | Where the answer comes from |
    |---|---|---|
    | Sounds | How is the word said? | Its entry in the CMU Pronouncing Dictionary (American English), in IPA. For common words with two, the part of speech or the neighbours choose. An accent marks the stress, and ? a word that the dictionary lacks. |
    | Morphology | Which form of which word is it? | The parser's BiLSTM predicts the part of speech and features. Suffix rules give the lemma. |
    | Syntax | Which word depends on which? | The arc-standard parser. Arrows go from head to dependant. |
    | Meaning | What does it name, and what is it like? | The window classifier marks people (PER), places (LOC) and organisations (ORG). The two nearest word vectors stand under each content word. |
    | Discourse | What ties the sentences together? | Names and nouns that come back, and shared topic. Pronouns are not resolved. |

    A sentence's topic $t$ is the mean of the unit vectors of its nouns, verbs and adjectives. Two sentences share a
    topic as far as their cosine is high:

    $$\cos(t_i, t_j) = \frac{t_i \cdot t_j}{\lVert t_i \rVert\, \lVert t_j \rVert}$$

    Each level needs the others. The dictionary alone cannot tell the two sounds of “read” apart: that takes its tense.
    Where only the meaning decides, as for “bass”, it may be wrong. A word has one vector however many senses it has.
    """,  # noqa: E501
    experiments=(
        Experiment(
            "Does spelling tell you the sound?",
            "Four words share the letters “ough”, and no two of them share its vowel.",
            {"text": EXAMPLES["Spelling and sound"]},
        ),
        Experiment(
            "Is “book” a noun or a verb?",
            "A verb in the first sentence and a noun in the second (click it). Context changes its tag, but not "
            "its sounds or neighbours.",
            {"text": EXAMPLES["One word, two classes"]},
        ),
        Experiment(
            "Where does the topic change?",
            "The first two sentences share “bread” and have the highest cosine. The third shares no noun with them.",
            {"text": EXAMPLES["A change of topic"], "view": "Discourse"},
        ),
    ),
    code={
        "Levels": (
            "syntax/levels.py",
            "textbook/arc_standard.py",
            "syntax/lemmas.py",
            "text/pronunciation.py",
        ),
        "Discourse": ("syntax/levels.py", "textbook/cosine.py"),
    },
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
