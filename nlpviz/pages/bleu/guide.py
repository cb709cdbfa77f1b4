"""The words of the BLEU page."""

from nlpviz.course.guides import Experiment, Guide

SENT = "translations to score"  # the name under which another page keeps a test set for this one
COUNTS = ("scoring/comparison.py", "scoring/ngram_counts.py")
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
    how=r"""
    **Clipped precision.** Each n-gram $g$ of the hypothesis is credited at most as often as it occurs in any
    one reference:

    $$p_n = \frac{\sum_g \min\big(\mathrm{count}(g),\ \max_k \mathrm{count}_k(g)\big)}{\sum_g \mathrm{count}(g)}$$

    **Brevity penalty.** Precision alone would reward saying little. With $c$ tokens in the hypothesis and $r$
    in the reference closest in length, $\mathrm{BP} = \min\big(1,\ e^{1 - r/c}\big)$, and

    $$\mathrm{BLEU} = 100 \cdot \mathrm{BP} \cdot (p_1 \, p_2 \cdots p_N)^{1/N}$$

    A test set adds up its segments' counts and lengths first: its BLEU is not the mean of their scores.

    **Smoothing.** One $p_n = 0$ makes the product 0. `exp` counts ½ a match for the first order with none, ¼
    for the next, and so on. `floor` counts 0.1. `add-k` adds 1 above and below the line for $n > 1$.

    **chrF** averages precision $P$ and recall $R$ over character 1- to 6-grams, and gives $5PR / (4P + R)$.

    **Paired bootstrap.** Draw a new test set of the same size, with replacement, and score every system on it.
    The middle 95% of a system's scores is its interval. The p-value, as in sacreBLEU, is the share of draws in
    which the size of the gap exceeds its mean size by at least the observed gap.
    It speaks of other test sets, not of other training runs.
    """,
    experiments=(
        Experiment(
            "Can one common word, repeated, win?",
            "No. All nine words are in a reference, but none has “the” more than twice, so seven are clipped "
            "and p₁ is 2/9.",
            EXAMPLES["One word, repeated"],
        ),
        Experiment(
            "Why not say only what is certain?",
            "Every precision is 1, but 4 tokens against 9 bring a brevity penalty of 0.29.",
            EXAMPLES["Too short"],
        ),
        Experiment(
            "Does word order matter?",
            "Every word matches, but no longer n-gram does. Only smoothing keeps the score above 0.",
            EXAMPLES["Scrambled"],
        ),
        Experiment(
            "Is a good paraphrase rewarded?",
            "No. It scores less than the scrambled sentence does, since BLEU sees only shared words. chrF gives "
            "some credit for “crossing”.",
            EXAMPLES["A good paraphrase"],
        ),
    ),
    code={
        "Sentence": ("textbook/bleu.py", "scoring/breakdown.py", "scoring/chrf.py"),
        "Systems": ("textbook/bleu.py", "scoring/bootstrap.py", "scoring/ngram_counts.py"),
        **dict.fromkeys(("Lengths", "Words", "N-grams"), COUNTS),
        "Segments": ("textbook/bleu.py", "scoring/breakdown.py", *COUNTS),
    },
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
