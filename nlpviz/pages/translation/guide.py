"""The words of the translation page."""

from nlpviz.course.guides import Experiment, Guide

CAR = "Mon frère a acheté une voiture rouge."
LONG = "Mon père a oublié ses clés et son parapluie dans la voiture de mon oncle."
ATTENTION, NETWORK = "textbook/attention.py", "translation/network.py"

GUIDE = Guide(
    title="Translation",
    line="An encoder reads the French, and a decoder writes the English while looking back at it.",
    how=r"""
    **Encoder-decoder.** An LSTM reads the $T_x$ source pieces into states $a^{\langle t' \rangle}$ and
    one summary. A second LSTM starts from that summary and predicts each piece from those before it:
    $p(y \mid x) = \prod_t p(y_t \mid y_{<t}, x)$. Without attention, the whole sentence must fit in
    the summary. Pieces are subwords: one that continues a word starts with a dot, and `</s>` ends a sentence.

    **Attention.** At step $t$ the decoder's state $s^{\langle t \rangle}$ scores every encoder state, by
    $e^{\langle t,t' \rangle} = W s^{\langle t \rangle} \cdot a^{\langle t' \rangle} / \sqrt d$ (Luong's
    “general” score, with the Transformer's scaling; his “dot” score has no $W$) or
    $v \cdot \tanh(W s^{\langle t \rangle} + U a^{\langle t' \rangle})$ (additive). Bahdanau's additive score
    uses the previous state $s^{\langle t-1 \rangle}$; here both scores use $s^{\langle t \rangle}$, as Luong's do. Then

    $$\alpha^{\langle t,t' \rangle} = \frac{\exp e^{\langle t,t' \rangle}}{\sum_k \exp e^{\langle t,k \rangle}}
    \qquad c^{\langle t \rangle} = \sum_{t'} \alpha^{\langle t,t' \rangle} a^{\langle t' \rangle}$$

    and the next piece is predicted from $s^{\langle t \rangle}$ and $c^{\langle t \rangle}$. That takes
    $T_x \times T_y$ scores. In a deep decoder the first layer attends, and the layers above it remember
    the contexts. Steps and Alignment write the likeliest piece each time; Test set uses beam search.
    The bundled model without attention is also smaller, so Improvements holds the fair comparison.

    **Noisy channel.** Before neural networks, the English $e$ for French $f$ was
    $\arg\max_e p(f \mid e)\, p(e)$. Here $p(e)$ is a Kneser-Ney trigram model, and $p(f \mid e)$ is
    IBM Model 1, in which each French word comes from any of the $l$ English words, or from NULL:

    $$p(f \mid e) \propto \prod_j \frac{1}{l+1} \sum_{i=0}^{l} t(f_j \mid e_i)$$

    EM learns $t$ with no aligned words to go by. The E step shares each French word among its English
    words in proportion to $t$. The M step adds up the shares and divides by each English word's total.
    """,
    experiments=(
        Experiment(
            "What if the decoder looks at the wrong word?",
            "At its second step all the attention is moved to “voiture”. It writes “car” in place of “brother”.",
            {"edits": "1a5"},
        ),
        Experiment(
            "Can one vector hold a long sentence?",
            "Compare the two outputs above the grid. Without attention the details are lost.",
            {"view": "Alignment", "text": LONG},
        ),
        Experiment(
            "Can words be aligned with no dictionary?",
            "Press play. Every link starts equal, and EM finds that “noir” is “black” though the order differs.",
            {"view": "Statistical", "em.step": 0},
        ),
        Experiment(
            "Which factor knows the word order?",
            "“a red car” and “a car red” have the same p(f | e). Only p(e) tells them apart.",
            {"view": "Statistical", "part": "channel"},
        ),
    ),
    code={
        "Steps": (ATTENTION, NETWORK, "translation/steps.py"),
        "Alignment": (ATTENTION, NETWORK),
        "Test set": ("textbook/beam_search.py", "textbook/bleu.py", NETWORK),
        "Train": (NETWORK, ATTENTION, "translation/teacher_forcing.py"),
        "Improvements": (NETWORK, ATTENTION, "translation/recipes.py"),
        "Statistical": ("textbook/ibm_model1.py", "translation/channel.py"),
    },
    terms={
        "attention weights": {},
        "context vector": {},
        "seq2seq": {},
        "encoder-decoder": {"view": "Train"},
        "bottleneck": {"model": "translator-plain"},
        "Bahdanau": {"view": "Train"},
        "Luong": {"view": "Train", "attention": "dot"},
        "reversed source": {"view": "Improvements"},
        "bidirectional encoder": {"view": "Improvements"},
        "alignment": {"view": "Alignment"},
        "IBM Model 1": {"view": "Statistical"},
        "expectation maximisation (EM)": {"view": "Statistical"},
        "noisy channel": {"view": "Statistical", "part": "channel"},
    },
)
