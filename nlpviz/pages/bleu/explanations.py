"""What each tab of the BLEU page shows, and how it works."""

from nlpviz.course.guides import Tab

COUNTS = ("scoring/comparison.py", "scoring/ngram_counts.py")
PAPINENI = """Papineni, Roukos, Ward and Zhu (2002), [BLEU: a Method for Automatic Evaluation of Machine
Translation](https://aclanthology.org/P02-1040/)."""
NEUBIG = """Neubig and others (2019), [compare-mt: A Tool for Holistic Comparison of Language Generation
Systems](https://arxiv.org/abs/1903.07926)."""

TABS = {
    "Sentence": Tab(
        label="Sentence BLEU",
        shows="Each bar is an [[n-gram]] of the [[hypothesis]]. See which ones a [[reference|reference "
        "translation]] has too, and how their share sets the score.",
        idea="""
        Asking people to judge every translation is slow. [[BLEU]] compares the machine's output, the
        [[hypothesis]], with one or more [[reference translations]]. It counts the [[n-grams]] that they share.
        Single words test what is said, and longer n-grams test the word order.

        Two tricks would fool a plain count. One is to repeat a common word. So counts are
        [[clipped|clipped precision]]: an n-gram earns credit at most as often as any one reference has it. The
        other is to say only the few words that are certain. So a short hypothesis pays a [[brevity penalty]].

        BLEU does not know what words mean, so a good paraphrase can score badly. [[chrF]] compares characters,
        and gives some credit for another form of the right word. Both depend on how the text is cut into tokens.
        The signature under the figure records the settings, so that others can get the same number.
        """,
        equations=r"""
        The clipped precision is the share of the hypothesis's n-grams that earn credit:
        $$p_n = \frac{\sum_g \min(\operatorname{count}(g), \max_k \operatorname{count}_k(g))}
        {\sum_g \operatorname{count}(g)}$$
        The brevity penalty is 1 unless the hypothesis is shorter than the reference:
        $$\operatorname{BP} = \min(1, \exp(1 - r/c))$$
        BLEU is the penalty times the [[geometric mean]] of the precisions:
        $$\operatorname{BLEU} = 100 \cdot \operatorname{BP} \cdot (p_1 \, p_2 \cdots p_N)^{1/N}$$
        One $p_n = 0$ would make the score 0, so it is smoothed. `exp` counts ½ a match for the first $n$ with none,
        ¼ for the next, and so on. `floor` counts 0.1. `add-k` adds 1 above and below the line for every $n > 1$.
        chrF weighs [[recall]] above [[precision]]: $$\operatorname{chrF} = \frac{5 P R}{4 P + R}$$
        """,
        symbols={
            "p_n": "the clipped precision of the n-grams of $n$ tokens",
            "g": "each different n-gram of the hypothesis",
            r"\operatorname{count}(g)": "how often the hypothesis has it",
            r"\operatorname{count}_k(g)": "how often reference $k$ has it",
            "c": "the number of tokens in the hypothesis",
            "r": "the length of the reference that is closest to $c$; of two, the shorter",
            "N": "the longest n-gram, usually 4",
            "P, R": "precision and recall, averaged over runs of 1 to 6 characters",
        },
        source=f"""{PAPINENI} Post (2018), [A Call for Clarity in Reporting BLEU
        Scores](https://arxiv.org/abs/1804.08771). Popović (2015), [chrF](https://aclanthology.org/W15-3049/).""",
        code=("textbook/bleu.py", "scoring/breakdown.py", "scoring/chrf.py"),
    ),
    "Systems": Tab(
        label="Significance",
        shows="Left: each system's BLEU on a test set. Right: the gap between two on [[resampled|paired "
        "bootstrap]] sets. Does it stay on one side of 0?",
        idea="""
        A test set adds up the counts and lengths of all its [[segments]], and then applies the formula once. So
        its [[BLEU]] is not the mean of their scores.

        Another test set would give other scores, so a small gap between two systems may be luck. The
        [[paired bootstrap]] makes new test sets from the one that we have. It draws as many segments as there are,
        at random, and may draw one several times. Every system is scored on the same draw. The middle 95% of a
        system's scores is its [[confidence interval]].

        The [[p-value]] says how often two equally good systems would show so large a gap. At 0.05 or less, the gap
        is called significant. It can be so even where the intervals overlap, because a hard segment is often hard
        for both systems. The test speaks of other test sets, and not of other training runs.
        """,
        equations=r"""
        Each resampled test set gives one gap, and the histogram shows them all:
        $$\delta_b = \operatorname{BLEU}_b(\text{system}) - \operatorname{BLEU}_b(\text{baseline})$$
        Moved to a mean of 0, their sizes show what chance alone does. As in sacreBLEU, we count how many reach the
        real gap: $$p = \frac{1 + \operatorname{count}(\lvert \delta_b \rvert - m \ge \lvert \delta \rvert)}{1 + B}$$
        """,
        symbols={
            "b, B": "one resampled test set, and how many there are",
            r"\delta_b": "the gap in BLEU on that set",
            r"\delta": "the gap on the real test set",
            "m": r"the mean of all $\lvert \delta_b \rvert$",
            "p": "the p-value",
        },
        source="""Koehn (2004), [Statistical Significance Tests for Machine Translation
        Evaluation](https://aclanthology.org/W04-3250/).""",
        code=("textbook/bleu.py", "scoring/bootstrap.py", "scoring/ngram_counts.py"),
    ),
    "Lengths": Tab(
        label="Sentence length",
        shows="[[BLEU]] on short and on long sentences. A line that falls to the right is a system that does "
        "worse on long ones.",
        idea="""
        Two systems with the same [[BLEU]] can fail in different places. So we sort the [[segments]] into ranges by
        the length of their first [[reference|reference translation]], and score each range as a test set of its
        own. A plot like this one showed that [[attention]] helps most on long sentences.

        The number of segments stands beside each range. With few segments, a point can be high or low by luck.
        Where the references are too short for the longest [[n-grams]], all systems are scored without those.
        """,
        equations=r"""
        Matches and n-grams are added up over the range before they are divided:
        $$p_n = \frac{\sum_{i \in S} m_{i,n}}{\sum_{i \in S} h_{i,n}}$$
        The lengths are added up too, and then the formula is the same as for one sentence:
        $$\operatorname{BLEU} = 100 \cdot \operatorname{BP} \cdot (p_1 \, p_2 \cdots p_N)^{1/N}$$
        """,
        symbols={
            "S, i": "the segments of one range, and one of them",
            "m_{i,n}": "that segment's clipped matches among n-grams of $n$ tokens",
            "h_{i,n}": "how many such n-grams its hypothesis has",
            "p_n": "the range's clipped precision",
            r"\operatorname{BP}": "the brevity penalty",
            "N": "the longest n-gram",
        },
        source=f"{NEUBIG} Bahdanau, Cho and Bengio (2015) have such a plot as their figure 2.",
        code=COUNTS,
    ),
    "Words": Tab(
        label="Rare words",
        shows="How well each system gets rare words (left) and common words (right). A low left end means "
        "trouble with rare words.",
        idea="""
        [[BLEU]] counts “the” as much as a name, but a wrong name does more harm. Rare words are also the hardest to
        learn. So we sort words into ranges by how often the first [[reference|reference translation]] uses them in
        the whole test set. Punctuation marks count as words.

        A word is right if the reference of the same [[segment]] has it too, and at most as often as it does.
        [[Precision]] asks how many of the words that the system wrote are right. [[Recall]] asks how many of the
        reference's words it found. F1 is high only when both are. A word that the reference never uses is in no
        range, so the share of such words stands under the figure.
        """,
        equations=r"""
        For the words of one range: $$P = \frac{m}{h} \qquad R = \frac{m}{r} \qquad F_1 = \frac{2m}{h + r}$$
        """,
        symbols={
            "m": "how often the system wrote one of them rightly",
            "h": "how often it wrote one of them at all",
            "r": "how often the reference has one of them",
            "P, R, F_1": "precision, recall, and their harmonic mean",
        },
        source=NEUBIG,
        code=COUNTS,
    ),
    "N-grams": Tab(
        label="N-gram differences",
        shows="The [[n-grams]] that one system gets right more often than the other. A long bar with no "
        "partner shows a habit.",
        idea="""
        A score says which system is ahead, but not why. Here we count, for each [[n-gram]], how often each of two
        systems matches it in a [[reference|reference translation]]. The most one-sided n-grams are drawn. They can
        reveal a real fault, or only another spelling, which [[BLEU]] counts as an error too.

        Among thousands of n-grams, some will be one-sided by luck. So the page tests the leads, by the
        [[segments]] in which the two systems differ, and says so if all that it shows are weak.
        """,
        equations=r"""
        N-grams are ranked by the first system's share of their matches. Adding 1 to each count keeps a single
        match from coming first: $$s(g) = \frac{a(g) + 1}{a(g) + b(g) + 2}$$
        """,
        symbols={
            "g": "an n-gram",
            "a(g), b(g)": "its clipped matches by the system, and by the baseline",
            "s(g)": "near 1 if only the system matches it, and near 0 if only the baseline does",
        },
        source=NEUBIG,
        code=COUNTS,
    ),
    "Segments": Tab(
        label="Single segments",
        shows="Every [[segment]] with its own score. Open the biggest wins and losses, and see whether you "
        "agree with [[BLEU]].",
        idea="""
        No score replaces reading the outputs. The [[segments]] on which two systems differ most are the best ones
        to read first. The settings sort the table in other ways, and search the references for a phrase.

        [[BLEU]] was made for whole test sets, and it is rough on one sentence. One wrong word can break up to four
        4-grams. So use these scores to find sentences, and judge the sentences yourself.
        """,
        equations=r"""
        Each segment is scored alone, with smoothing, on the n-grams that it is long enough to have:
        $$\operatorname{BLEU} = 100 \cdot \operatorname{BP} \cdot (p_1 \cdots p_M)^{1/M} \qquad M = \min(N, c)$$
        """,
        symbols={
            "p_n": "the clipped precision of its n-grams of $n$ tokens",
            r"\operatorname{BP}": "the brevity penalty",
            "c": "the number of tokens in the hypothesis",
            "N, M": "the longest n-gram that is asked for, and the longest that is used",
        },
        source="""Chen and Cherry (2014), [A Systematic Comparison of Smoothing Techniques for Sentence-Level
        BLEU](https://aclanthology.org/W14-3346/).""",
        code=("textbook/bleu.py", "scoring/breakdown.py", *COUNTS),
    ),
}
