from nlpviz.course.guides import Experiment, Guide

GUIDE = Guide(
    title="CTC",
    line="Many frames, few letters: a blank lets a network spell speech without being told the timing.",
    how=r"""
    In each frame $t$ the network gives a probability $y_t(k)$ to every letter $k$ and to a **blank**. A path picks
    one symbol a frame. It collapses to text by merging repeats and then dropping blanks, so only a blank can
    keep a double letter apart. Connectionist temporal classification adds up every path that gives the target:

    $$p(\text{target}) = \sum_{\pi \to \text{target}} \; \prod_t y_t(\pi_t), \qquad
    \text{loss} = -\ln p(\text{target})$$

    There are far too many to list. Put a blank round each letter to get the states $s$; then $\alpha(t, s)$, the
    total of all paths that are in state $s$ at frame $t$, follows from the frame before:

    $$\alpha(t, s) = \big(\alpha(t-1, s) + \alpha(t-1, s-1) + \alpha(t-1, s-2)\big)\; y_t(s)$$

    The third term jumps a blank, and counts only between two different letters. The last two states of the last
    frame add up to $p$. With the maximum in place of the sum, the same sweep finds the best path, and so each
    word's time. The same sum from the last frame backwards is $\beta$, and $\alpha \beta / (y \, p)$ is the share
    of $p$ that passes through a cell. A cell's shade is its share of the largest $\alpha$ in its frame.

    **Greedy** decoding collapses the likeliest symbol of each frame. **Prefix beam search** adds up the paths of
    each text, keeping those that end in a blank ($p_b$) apart from those that do not ($p_{nb}$). The **word
    error rate** is the fewest substitutions, deletions and insertions, over the number of words that were said.
    """,
    experiments=(
        Experiment(
            "Can “hello” be spelt without a blank?",
            "No. However many frames say l, they merge into one, and this path gives “helo”. Click "
            "the middle l to put a blank between them.",
            {"view": "The blank", "path": "hheellloo"},
        ),
        Experiment(
            "How many ways are there to say “aa” in three frames?",
            "Only one: a, blank, a. With two equally likely symbols a frame it has probability 1/8, "
            "so the loss is ln 8 = 2.079.",
            {"view": "Lattice", "target": "aa", "length": 3},
        ),
        Experiment(
            "Why not just list the paths?",
            "Five letters in 40 frames, under a second of speech, have over two billion alignments. "
            "The lattice adds them all in 440 cells.",
            {"view": "Lattice", "target": "hello", "length": 40},
        ),
        Experiment(
            "What does a digit model make of a sentence?",
            "It has heard only ten words and knows only their letters, so it gets every word wrong. "
            "Choose wav2vec2 under Model to compare.",
            {"view": "Decoding", "example": "sentence"},
        ),
    ),
    code={
        "Letters": ("speech/digits.py", "speech/wav2vec2.py", "textbook/ctc_decoding.py"),
        "The blank": ("textbook/ctc.py",),
        "Decoding": ("textbook/ctc_decoding.py", "speech/word_errors.py"),
        "Lattice": ("textbook/ctc.py",),
        "Word timings": ("textbook/ctc.py", "speech/ctc.py", "speech/long_alignment.py"),
    },
    terms={
        "connectionist temporal classification, speech recognition": {},
        "blank, collapse": {"view": "The blank"},
        "prefix beam search, greedy decoding": {"view": "Decoding"},
        "word error rate, WER, edit distance": {"view": "Decoding"},
        "forward algorithm, lattice, CTC loss": {"view": "Lattice"},
        "forced alignment, Viterbi, word timings": {"view": "Word timings"},
        "wav2vec2": {"model": "wav2vec2", "example": "sentence"},
    },
)
