"""The words of the BLEU page."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.bleu.explanations import TABS

SENT = "translations to score"  # the name under which another page keeps a test set for this one
REFERENCES = (
    "the old ferry crosses the river twice a day\nthe old ferry goes across the river two times a day"
)
EXAMPLES = {
    title: {"hypothesis": hypothesis, "references": references}
    for title, hypothesis, references in (
        (
            "A fair attempt",
            "the old ferry crosses the the river every night",
            "the old ferry crosses the river once in a day\nevery day the old boat goes across the wide river",
        ),
        ("One word, repeated", "the the the the the the the the the", REFERENCES),
        ("Too short", "the old ferry crosses", REFERENCES),
        ("Scrambled", "day the twice ferry a river old the crosses", REFERENCES),
        ("A good paraphrase", "twice daily an aged boat makes its river crossing", REFERENCES),
        ("Two words", "good morning", "good morning"),
        ("Chinese", "我们明天去湖边散步", "我们今天去湖边散步"),
    )
}

GUIDE = Guide(
    title="BLEU",
    line="A translation earns its score by sharing runs of words with a good one.",
    tabs=TABS,
    merged={"Error analysis": ("Lengths", "Words", "N-grams")},
    builds_on=("translation",),
    experiments=(
        Experiment(
            "The output is “the”, nine times. How many of them earn credit?",
            "Two. No reference has “the” more than twice, so seven are clipped and p₁ is 2/9.",
            EXAMPLES["One word, repeated"],
            ("All nine", "As many as one reference has", "None"),
            right=1,
        ),
        Experiment(
            "The output is the first four of nine words. What does it score?",
            "Every precision is 1, but 4 tokens against 9 bring a brevity penalty of 0.29.",
            EXAMPLES["Too short"],
            ("100, since nothing is wrong", "44, which is 4/9", "About 29", "0"),
            right=2,
        ),
        Experiment(
            "All the right words, in a scrambled order: what is the score?",
            "Every word matches, but no longer n-gram does. Only smoothing keeps the score above 0.",
            EXAMPLES["Scrambled"],
            ("Under 20", "About 50", "100"),
            right=0,
        ),
        Experiment(
            "Which scores higher: a good paraphrase, or scrambled right words?",
            "The paraphrase scores 5.67 and the scrambled words 8.26, since BLEU sees only shared words. "
            "chrF gives some credit for “crossing”.",
            EXAMPLES["A good paraphrase"],
            ("The paraphrase", "The scrambled words", "They score the same"),
            right=1,
        ),
    ),
    terms={
        "clipping": EXAMPLES["One word, repeated"],
        "modified n-gram precision": {},
        "brevity penalty": EXAMPLES["Too short"],
        "smoothing": EXAMPLES["Scrambled"],
        "chrF": EXAMPLES["A good paraphrase"],
        "sacreBLEU signature": {},
        "paired bootstrap": {"view": "Systems"},
        "confidence interval": {"view": "Systems"},
        "statistical significance": {"view": "Systems"},
        "BLEU by sentence length": {"view": "Lengths"},
        "word accuracy by frequency": {"view": "Words"},
        "compare-mt": {"view": "N-grams"},
    },
)
