"""The words of the decoding page."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.decoding.explanations import TABS

GUIDE = Guide(
    title="Decoding",
    line="A model gives only the next token's probabilities. A search turns them into a sentence.",
    tabs=TABS,
    builds_on=("language_models", "translation"),
    experiments=(
        Experiment(
            "Does the likeliest token at each step give the likeliest sentence?",
            "Greedy takes the likeliest token each time, yet beam and exhaustive search find a likelier sentence.",
            {"view": "Side by side"},
            ("Yes: each factor is as large as it can be", "No: another start can end up likelier"),
            right=1,
        ),
        Experiment(
            "How many model calls prove which translation is the likeliest?",
            "Under 100 here. Greedy search gives a first bound, and every branch below it is pruned.",
            {"search": "exhaustive"},
            ("Under a hundred", "About a million", "One for every possible output"),
            right=0,
        ),
        Experiment(
            "What happens to samples at a temperature of 2?",
            "The distribution flattens: the likeliest token loses its share, and the samples fall apart.",
            {"view": "Sampling", "temperature": 2.0},
            ("They all become the same", "They vary, but stay good English", "They turn into nonsense"),
            right=2,
        ),
        Experiment(
            "What is a language model's likeliest way to finish a sentence?",
            "The likeliest ending is very short, since every further word costs probability.",
            {"view": "Side by side", "model": "lm", "budget": 1000},
            ("With a long, detailed ending", "With very few words", "With one word, repeated"),
            right=1,
        ),
    ),
    terms={
        "beam search": {},
        "greedy search": {"search": "greedy"},
        "exhaustive search": {"search": "exhaustive"},
        "branch and bound": {"search": "exhaustive"},
        "length penalty": {"penalty": 0.7},
        "ancestral sampling": {"view": "Sampling"},
        "temperature": {"view": "Sampling", "temperature": 0.5},
        "top-k": {"view": "Sampling", "top-k": 3},
        "nucleus sampling (top-p)": {"view": "Sampling", "top-p": 0.9},
    },
)
