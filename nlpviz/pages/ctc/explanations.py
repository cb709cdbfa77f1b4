"""What each tab of the CTC page shows, and how it works."""

from nlpviz.course.guides import Tab

GRAVES = (
    "Graves, Fernández, Gomez and Schmidhuber (2006), *Connectionist temporal classification: labelling "
    "unsegmented sequence data with recurrent neural networks*."
)
DISTILL = "Hannun (2017), [*Sequence modeling with CTC*](https://distill.pub/2017/ctc/)."

TABS = {
    "Letters": Tab(
        label="Letter probabilities",
        shows="In each 20 ms [[frame]], the model gives a probability to every letter and to the [[blank]]. Each "
        "letter is a short spike.",
        idea="""
        A second of speech has 50 [[frames]] here, but only about a dozen letters. Training data gives the text of each
        recording. It does not say which frame belongs to which letter, and marking that by hand is far too slow.

        With [[CTC]], the network makes a guess in every frame. It may choose a letter, a space, or the [[blank]], which
        writes nothing. Training rewards every sequence of choices that spells the right text. A trained network
        usually gives each letter one short spike, which need not be at the moment when the letter is heard.

        The bundled model has heard only the words zero to nine. [[wav2vec2]] spells any English speech.
        """,
        equations=r"""
        The network reads the sound round a frame, and gives a score to each symbol. A softmax turns the scores into
        one column of the figure: $$y_t(k) = \frac{\exp z_t(k)}{\sum_j \exp z_t(j)}$$
        A path picks one symbol in each frame. Its probability is the product of the cells that it picks:
        $$p(\pi) = \prod_{t=1}^{T} y_t(\pi_t)$$
        """,
        symbols={
            "t, T": "a frame, and the number of frames",
            "k, j": "symbols: letters, the space or the blank",
            "z_t(k)": "the network's score for symbol $k$ in frame $t$",
            "y_t(k)": "the probability of symbol $k$ in frame $t$",
            r"\pi, \pi_t": "a path, and its symbol in frame $t$",
            r"p(\pi)": "the probability of the path",
        },
        source=f"{GRAVES} Baevski, Zhou, Mohamed and Auli (2020), [*wav2vec 2.0*](https://arxiv.org/abs/2006.11477).",
        code=("speech/digits.py", "speech/wav2vec2.py", "textbook/ctc_decoding.py"),
    ),
    "The blank": Tab(
        label="The blank",
        shows="A [[path|CTC path]] becomes text in two steps: merge repeats, then drop [[blanks]]. Click a frame to "
        "turn it into a blank, or back.",
        idea="""
        A sound can last for many [[frames]], so a letter that is repeated must count only once. But then “hello” could
        never have its two l's, and a pause would need a letter too.

        The [[blank]] solves both problems. First, each run of equal symbols is merged into one. Then the blanks are
        dropped. So `ll` gives one l, and `l_l` gives two. The blank is not the space between words, which is a symbol
        of its own.

        Many [[paths|CTC path]] collapse to the same text. Each of them is called an alignment of that text.
        """,
        equations=r"""
        A text needs a frame for each letter, and one more for the blank inside each double letter:
        $$T_{\mathrm{min}} = U + r$$
        Each spare frame makes a letter longer, or adds a blank before, between or after the letters. Those are
        $2U + 1$ places, so the number of alignments is $$\frac{(T + U - r)!}{(2U)!\; (T - U - r)!}$$
        """,
        symbols={
            "T": "the number of frames",
            "U": "the number of letters in the text",
            "r": "the number of letters that are equal to the letter before",
            "n!": r"the factorial, $1 \times 2 \times \dots \times n$",
        },
        source=f"{GRAVES} {DISTILL}",
        code=("textbook/ctc.py",),
    ),
    "Lattice": Tab(
        label="Forward algorithm",
        shows="Each cell adds up all [[paths|CTC path]] that reach it. The lowest two cells of the last frame add up "
        "to the total for the target.",
        idea="""
        To train the network, we need the probability of the right text. That is the sum over all its
        [[alignments|CTC path]], and there are far too many to list. The [[forward algorithm]] adds them in a table,
        which is called a [[lattice]].

        Its rows, or states, are the target's letters with a [[blank]] before, between and after them. A path starts in
        one of the top two rows. In each [[frame]] it stays in its row or moves down one. It may also jump over a blank,
        but only between two different letters. It ends in one of the bottom two rows.

        All paths that reach a cell can go on in the same ways, so the cell keeps only their total. A cell's shade is
        its share of the largest total in its frame. With every $y$ set to 1, the same sums count the paths.
        """,
        equations=r"""
        The [[loss]] is low when the paths that spell the target are likely:
        $$p = \sum_{\pi \to \text{target}} \; \prod_t y_t(\pi_t), \qquad \text{loss} = -\ln p$$
        In frame 1, the top two cells hold their $y$, and the rest hold 0. Each later cell follows from the frame
        before. The third term is the jump, and is left out where no jump is allowed:
        $$\alpha(t, s) = \big(\alpha(t-1, s) + \alpha(t-1, s-1) + \alpha(t-1, s-2)\big)\; y_t(s)$$
        A path ends on the last letter or on the last blank: $$p = \alpha(T, S-1) + \alpha(T, S)$$
        The same sum from the last frame backwards is $\beta$. Training moves $y_t$ towards the share of $p$ that passes
        through each cell: $$\gamma(t, s) = \frac{\alpha(t, s)\, \beta(t, s)}{y_t(s)\, p}$$
        """,
        symbols={
            "t, T": "a frame, and the number of frames",
            "s, S": "a state (a row, from the top), and the number of states",
            r"\pi": "a path: one symbol for each frame",
            "y_t(s)": "the probability, in frame $t$, of the symbol of state $s$",
            r"\alpha(t, s)": "the total probability of all paths that are in state $s$ at frame $t$",
            r"\beta(t, s)": "the total probability of all ways from that cell to the end",
            r"\gamma(t, s)": "the share of $p$ that passes through that cell",
            "p": "the probability of the target",
        },
        source=f"{GRAVES} {DISTILL}",
        code=("textbook/ctc.py",),
    ),
    "Decoding": Tab(
        label="Decoding",
        shows="[[Prefix beam search]] keeps the likeliest texts so far. Each bar is one text's share of the beam; the "
        "top one is the answer.",
        idea="""
        For new speech there is no target: we want the likeliest text. Greedy decoding takes the likeliest symbol of
        each [[frame]], and collapses that one [[path|CTC path]]. It can be wrong, because many weak paths of one text
        can add up to more than the best path.

        [[Prefix beam search]] keeps a few beginnings of the text, called prefixes, and adds up the paths of each. It
        keeps two totals for a prefix. Only the paths that end in a [[blank]] can go on to double the last letter.

        The result is scored by the [[word error rate]]. Find the fewest word changes that turn what was said into what
        was heard, and divide by the number of words said. Extra words can push it above 100%.
        """,
        equations=r"""
        A blank leaves a prefix as it is: $$p_b'(u) = \big(p_b(u) + p_{nb}(u)\big)\, y_t(\text{blank})$$
        A letter $k$ that differs from the last one makes the prefix longer. It adds this to $p_{nb}'(uk)$:
        $$\big(p_b(u) + p_{nb}(u)\big)\, y_t(k)$$
        If $k$ is the last letter again, $p_b(u)\, y_t(k)$ goes to the longer prefix, and $p_{nb}(u)\, y_t(k)$ stays
        with $u$. The word error rate is $$\mathrm{WER} = \frac{S + D + I}{N}$$
        """,
        symbols={
            "u, uk": "a prefix, and that prefix followed by the letter $k$",
            "p_b, p_{nb}": "the total of its paths that end in a blank, and of those that do not",
            "p_b', p_{nb}'": "the same, after frame $t$",
            "y_t(k)": "the probability of symbol $k$ in frame $t$",
            "S, D, I": "the numbers of words substituted, deleted (missed) and inserted (extra)",
            "N": "the number of words that were said",
        },
        source="Hannun, Maas, Jurafsky and Ng (2014), [*First-pass large vocabulary continuous speech recognition "
        "using bi-directional recurrent DNNs*](https://arxiv.org/abs/1408.2873).",
        code=("textbook/ctc_decoding.py", "speech/word_errors.py"),
    ),
    "Word timings": Tab(
        label="Forced alignment",
        shows="The best [[path|CTC path]] that spells the transcript gives each word a start and an end. Each box is "
        "one word.",
        idea="""
        Often the words are known, and we want their times, as for subtitles. This is [[forced alignment]]. The model
        was never given any times, but its likeliest [[path|CTC path]] through the transcript holds them.

        The [[Viterbi algorithm]] finds that path. It fills the same [[lattice]] as the [[forward algorithm]], but each
        cell keeps its best way in, and not the sum. Then it follows those choices back from the end.

        Even a wrong transcript has a best path. So a word is called weak when the mean probability of its letters is
        under 0.5. The times are rough, because a letter's spike can come a little early or late.
        """,
        equations=r"""
        The maximum takes the place of the sum. The third term counts only between two different letters:
        $$v(t, s) = \max\big(v(t-1, s),\; v(t-1, s-1),\; v(t-1, s-2)\big)\; y_t(s)$$
        """,
        symbols={
            "t": "a frame, which lasts 20 ms",
            "s": "a state: a letter of the transcript, or a blank beside one",
            "y_t(s)": "the probability, in frame $t$, of the symbol of state $s$",
            "v(t, s)": "the probability of the best path that is in state $s$ at frame $t$",
        },
        source="Viterbi (1967), *Error bounds for convolutional codes and an asymptotically optimum decoding "
        f"algorithm*. {GRAVES}",
        code=("textbook/ctc.py", "speech/ctc.py", "speech/long_alignment.py"),
    ),
}
