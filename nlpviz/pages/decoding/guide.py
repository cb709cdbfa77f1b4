"""The words of the decoding page."""

from nlpviz.course.guides import Experiment, Guide

GREEDY, BEAM, EXHAUSTIVE = (f"textbook/{name}_search.py" for name in ("greedy", "beam", "exhaustive"))
SAMPLING, SHARED = "textbook/sampling.py", "textbook/search.py"

GUIDE = Guide(
    title="Decoding",
    line="A model gives only the next token's probabilities. A search turns them into a sentence.",
    how=r"""
    An output's score is the sum over its tokens, in nats:

    $$\log p(y \mid x) = \sum_{t=1}^{T_y} \log p(y_t \mid y_{<t}, x)$$

    **Greedy search** takes the likeliest token at every step. A likely token can lead to unlikely ones.

    **Sampling** draws each token from $q \propto p^{1/\tau}$, where $\tau$ is the temperature. Top-k
    then keeps the $k$ likeliest tokens, and top-p the fewest of those whose share reaches the setting.

    **Beam search** extends each of $B$ branches by every token, and keeps the best $B$ of them all. A
    branch that ends keeps its place, so the beam narrows until none is left that could win. Every token lowers
    $\log p$, which favours short outputs, so they can be ranked by $\log p / T_y^{\alpha}$. The beam proves
    nothing: a branch that it pruned early may have led to a likelier output.

    **Exhaustive search** finds the likeliest of about $|V|^{T_y}$ outputs. A branch that is already below
    the best finished output can never win, so it is pruned, and the answer is still exact. That bound does
    not hold with a length penalty. If the proof needs more model calls than the budget, the search
    spreads what is left over the remaining lengths, and says that it has no proof.

    An output finishes at the end token, such as `</s>`. One that reaches the length limit first is **cut**: its
    score is only that of a start, and the searches rank it as it stands. A token that continues a word starts
    with a dot. For the LSTM language model a full stop is the end token, `</s>` only starts a new paragraph, and
    `<unk>` is never written.
    The tree shows only the best few of the thousands of branches pruned at each step.
    """,
    experiments=(
        Experiment(
            "Can greedy search lose?",
            "Greedy takes the likeliest token each time, yet beam and exhaustive search find a likelier sentence.",
            {"view": "Side by side"},
        ),
        Experiment(
            "How can a search rule out so many outputs?",
            "Greedy gives a first bound, and every branch below it is pruned. A few calls prove the best output.",
            {"search": "exhaustive"},
        ),
        Experiment(
            "What does a high temperature do?",
            "It flattens the distribution: the likeliest token loses its share, and the samples fall apart.",
            {"view": "Sampling", "temperature": 2.0},
        ),
        Experiment(
            "Is the likeliest text a good text?",
            "A language model's likeliest ending is very short, since every further word costs probability.",
            {"view": "Side by side", "model": "lm", "budget": 1000},
        ),
    ),
    code={
        "Tree": (BEAM, GREEDY, SAMPLING, EXHAUSTIVE, SHARED),
        "Side by side": (GREEDY, SAMPLING, BEAM, EXHAUSTIVE, SHARED),
        "Sampling": (SAMPLING, SHARED),
    },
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
