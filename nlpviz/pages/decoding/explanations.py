"""What each tab of the decoding page shows, and how it works."""

from nlpviz.course.guides import Tab

GREEDY, BEAM, EXHAUSTIVE = (f"textbook/{name}_search.py" for name in ("greedy", "beam", "exhaustive"))
SAMPLING, SHARED = "textbook/sampling.py", "textbook/search.py"

TABS = {
    "Tree": Tab(
        label="Search tree",
        shows="Each box adds a [[token]] and gives its whole branch's [[log-probability]]: nearer 0 is "
        "likelier. See which branches survive.",
        idea="""
        A model gives probabilities for one next [[token]] only. All possible outputs form a tree, which is far
        too large to write out. [[Greedy search]] follows one branch, and takes the likeliest token at every step.
        But a likely token can lead to unlikely ones, and greedy search cannot go back.

        [[Beam search]] follows a few branches at once. At each step it extends each of them by every token, keeps
        the best few of all those, and [[prunes|pruning]] the rest. The tree draws only the best of the pruned
        ones. A branch that finishes keeps its place, so the beam narrows. The search stops when no branch is left
        that could win. It proves nothing: a pruned branch may have led to a likelier output.

        An output finishes at the [[end token]], such as `</s>`. One that reaches the length limit first is *cut*,
        and is ranked as it stands. A token that continues a word starts with a dot. For the LSTM language model a
        full stop is the end token, `</s>` only starts a new paragraph, and `<unk>` is never written.
        """,
        equations=r"""
        A branch's probability is a product, so its logarithm is a sum. Here log is the natural logarithm:
        $$\log p(y \mid x) = \sum_{t=1}^{T_y} \log p(y_t \mid y_{<t}, x)$$
        Beam search keeps the $B$ branches with the highest sums. With $B = 1$ it is greedy search. No token can
        raise the sum, which favours short outputs. So finished outputs can be ranked with a [[length penalty]]:
        $$\operatorname{score}(y) = \frac{\log p(y \mid x)}{T_y^{\alpha}}$$
        """,
        symbols={
            "x": "the input",
            "y, T_y": "an output, and its number of tokens with the end token",
            "y_t, y_{<t}": "its token at step $t$, and the tokens before that",
            "p": "a probability that the model gives",
            "B": "the beam width",
            r"\alpha": "the length penalty: 0 for none, 1 for the mean over the tokens",
        },
        source="""Sutskever, Vinyals and Le (2014), [Sequence to Sequence Learning with Neural
        Networks](https://arxiv.org/abs/1409.3215), section 3.2.""",
        code=(BEAM, GREEDY, SAMPLING, EXHAUSTIVE, SHARED),
    ),
    "Side by side": Tab(
        label="Four searches",
        shows="Four searches use the same model and input. Shorter bars are better: a likelier output (blue), "
        "or less work (orange).",
        idea="""
        The output depends on the search as well as on the model. [[Greedy search]] and [[sampling|ancestral sampling]]
        ask the model once for each token. [[Beam search]] asks once for each branch that it keeps.

        [[Exhaustive search]] finds the likeliest output of all, and need not try each one. A branch's
        [[log-probability]] can never rise as it grows. So a branch that is already below the best finished output
        can be [[pruned|pruning]], and the answer is still exact. This does not hold with a [[length penalty]]. If
        the proof needs more model calls than the budget, the search spreads what is left over the remaining
        lengths, and says that it has no proof.

        When an output is bad, this view tells you why. If a better output is likelier, the search made the error.
        If the bad output is the likeliest, the model did, and no wider beam will help.
        """,
        equations=r"""
        The aim is the likeliest of about $\lvert V \rvert^{T}$ outputs:
        $$\hat{y} = \operatorname{argmax}_y \; \log p(y \mid x)$$
        No output is likelier than its own start. This bound is what lets exhaustive search prune:
        $$\log p(y \mid x) \le \log p(y_{<t} \mid x)$$
        """,
        symbols={
            "x": "the input",
            r"y, \hat{y}": "an output, and the likeliest one",
            "y_{<t}": "the tokens of $y$ before step $t$",
            "p": "a probability that the model gives",
            r"\lvert V \rvert": "the number of tokens in the vocabulary",
            "T": "the length limit",
        },
        source="""Stahlberg and Byrne (2019), [On NMT Search Errors and Model Errors: Cat Got Your
        Tongue?](https://arxiv.org/abs/1908.10090)""",
        code=(GREEDY, SAMPLING, BEAM, EXHAUSTIVE, SHARED),
    ),
    "Sampling": Tab(
        label="Sampling",
        shows="Grey bars are the model's probabilities. Tokens are drawn from the blue ones, which "
        "[[temperature]], [[top-k]] and [[top-p]] reshape.",
        idea="""
        For a story or a chat, the likeliest output is often short and dull, and it is the same every time.
        [[Sampling|ancestral sampling]] draws each [[token]] at random, with the model's probabilities. Its danger is
        the thousands of unlikely tokens. Together they are drawn quite often, and one can spoil all that follows.

        So the probabilities are reshaped first, in this order. A [[temperature]] below 1 gives more to the likely
        tokens, and one above 1 gives more to the unlikely ones. [[Top-k]] then keeps a fixed number of the
        likeliest tokens. [[Top-p]] keeps the fewest of those whose share reaches the setting: few when the model
        is sure, and many when it is not. The tokens that remain are scaled to add up to 1.
        """,
        equations=r"""
        The temperature raises each probability to a power. This equals dividing the [[logits]] by $\tau$:
        $$r(w) = p(w)^{1/\tau}$$
        Top-k and top-p choose the set $K$. A token outside it is cut, and one inside it gets
        $$q(w) = \frac{r(w)}{\sum_{v \in K} r(v)}$$
        """,
        symbols={
            "w, v": "tokens",
            "p(w)": "the model's probability that $w$ comes next (grey)",
            r"\tau": "the temperature; at 0, the likeliest token is always taken",
            "r(w)": "its weight after the temperature",
            "K": "the tokens that are kept",
            "q(w)": "the probability that $w$ is drawn (blue)",
        },
        source="""Holtzman, Buys, Du, Forbes and Choi (2020), [The Curious Case of Neural Text
        Degeneration](https://arxiv.org/abs/1904.09751). Fan, Lewis and Dauphin (2018), [Hierarchical Neural Story
        Generation](https://arxiv.org/abs/1805.04833).""",
        code=(SAMPLING, SHARED),
    ),
}
