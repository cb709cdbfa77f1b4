"""The words of the attention page."""

from nlpviz.course.guides import Experiment, Guide

BERT, GPT2, T5 = "google-bert/bert-base-uncased", "openai-community/gpt2", "google-t5/t5-small"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FRENCH = {
    "Adjectives change places": "Ma sœur a acheté une voiture rouge hier.",
    "A pronoun moves": "Je ne te l'ai jamais dit.",
    "A question": "Pourquoi est-ce que les enfants ont peur du chien ?",
    "One that it gets wrong": "Quand il pleut, mon père reste à la maison et lit des livres avec ses amis.",
}
ENGLISH = {
    "What is “it”?": "The animal didn't cross the street because it was too tired.",
    "A blank to fill": "The keys to the old cabinet [MASK] on the table.",
    "Repeated words": "The dog saw the cat, and the cat saw the dog.",
    "A paragraph": (
        "The ferry left the harbour before dawn, while the town was still asleep. Its captain had made the "
        "crossing every morning for thirty years, and she knew each rock by name. Today the fog lay so thick "
        "on the water that the passengers could not see the bow. A boy asked her how she found the way. She "
        "told him to close his eyes and listen: the bell on the reef rang to the left, the gulls on the cliff "
        "cried to the right, and the island lay between them. An hour later the ferry touched the pier."
    ),
}
PROMPTS = {
    "A name comes back": "When Mary and John went to the store, John gave a drink to",
    "A list repeats": "red fox, blue owl, green cat, red fox, blue owl, green",
    "A paragraph": ENGLISH["A paragraph"],
}
TASK_PROMPTS = {
    "Into German": "translate English to German: I have read the old book.",
    "Into French": "translate English to French: My sister bought a red car.",
    "A summary": f"summarize: {ENGLISH['A paragraph']}",
}
ATTENTION, BLOCK = "textbook/self_attention.py", "textbook/transformer_block.py"
POSITIONS = "textbook/positional_encoding.py"

GUIDE = Guide(
    title="Attention",
    line="Every head of a Transformer decides where each token looks. Open one, down to a single weight.",
    how=r"""
    A token is a word or a piece of one; a piece that continues a word starts with a dot or `##`.
    In each head, every token makes a query $q$, a key $k$ and a value $v$ from its state. Token $t$ scores
    token $t'$, a softmax turns its scores into weights, and the head returns the weighted values:

    $$e^{\langle t,t'\rangle} = \frac{q_t \cdot k_{t'}}{\sqrt{d_k}} + \text{mask} \qquad
    \alpha^{\langle t,t'\rangle} = \frac{\exp e^{\langle t,t'\rangle}}{\sum_s \exp e^{\langle t,s\rangle}}
    \qquad c_t = \sum_{t'} \alpha^{\langle t,t'\rangle} v_{t'}$$

    In an **encoder** every token sees every other. In a **decoder** the mask is $-\infty$ for later tokens.
    In **cross** attention the queries come from the decoder and the keys from the source; each row is named
    by the token that its position is about to write. T5 does not scale its scores, and adds a learned bias for
    the distance between the tokens. Many recent models use **grouped queries**: several heads, each with its own
    query, share one key and one value.

    **A block** adds two updates $u$ to the residual stream $x$: first the heads' contexts, mixed by $W_O$,
    then a feed-forward network's output. The bundled model, GPT-2 and T5 normalise before each sublayer,
    $x \leftarrow x + \text{Sublayer}(\text{LayerNorm}(x))$; BERT normalises after the sum. Attention by itself
    cannot tell word order, so the bundled model adds sines and cosines of the position to its embeddings, and
    BERT and GPT-2 add a learned vector.

    **Rollout** multiplies the layers together, with heads averaged and half the weight left on the residual:
    $R_l = \tfrac12(\bar\alpha_l + I)\,R_{l-1}$. **Entropy** is $-\sum \alpha \log_2 \alpha$, averaged over
    queries. **Silencing** sets a head's $c$ to zero. The grid estimates each head's effect from one gradient;
    the bars are the true result.

    A weight says where a head reads from, not how much the answer depends on it. To learn that, silence it.
    """,
    experiments=(
        Experiment(
            "French says “car red”. Does any head notice?",
            "To write “red”, this head skips “voiture” and reads “rouge”. Then it goes back for “car”, "
            "so the two lines cross.",
            {"head": "2-6", "cell": "5-7"},
        ),
        Experiment(
            "What stops the decoder from reading ahead?",
            "The mask adds −∞ to the score of every later token, so its weight is exactly 0 "
            "and every head is a triangle.",
            {"kind": "decoder", "head": "1-1", "cell": "3-6"},
        ),
        Experiment(
            "What does it write with no cross attention?",
            "English that ignores the source: cross attention is the only way to the French. "
            "Click a layer's number to give it back.",
            {"view": "Silence", "silenced": ",".join(f"cross {n // 6 + 1}-{n % 6 + 1}" for n in range(18))},
        ),
        Experiment(
            "Can it reverse letters with no positional encoding?",
            "Train both. With positions, nearly every unseen string comes out right. Without them the source "
            "is a bag of letters, and almost none does.",
            {"view": "Train"},
        ),
    ),
    code={
        "Heads": (ATTENTION, "textbook/rollout.py", "transformer/maps.py"),
        "One block": (BLOCK, ATTENTION, POSITIONS),
        "Find heads": ("transformer/behaviours.py", ATTENTION),
        "Predict": ("transformer/predictions.py", "transformer/architectures.py", BLOCK),
        "Silence": (ATTENTION, "transformer/predictions.py"),
        "Train": (POSITIONS, BLOCK, "transformer/network.py", "transformer/positions.py"),
    },
    terms={
        "self-attention": {"kind": "encoder"},
        "cross attention": {},
        "causal mask": {"kind": "decoder", "cell": "2-4"},
        "query, key and value": {"cell": "3-3"},
        "scaled dot product": {"cell": "3-3"},
        "multi-head attention": {},
        "attention rollout": {"rollout": True},
        "BERT": {"model": BERT},
        "GPT-2": {"model": GPT2},
        "T5": {"model": T5},
        "positional encoding": {"view": "One block", "block.step": 1},
        "layer norm": {"view": "One block", "block.step": 3},
        "residual connection": {"view": "One block", "block.step": 10},
        "feed-forward": {"view": "One block", "block.step": 12},
        "attention entropy": {"view": "Find heads", "behaviour": "low entropy"},
        "which head links two words": {"view": "Find heads", "behaviour": "one word to another"},
        "grouped-query attention": {"model": SMOL},
        "logit lens": {"view": "Predict"},
        "masked language model": {"view": "Predict", "model": BERT, "text": ENGLISH["A blank to fill"]},
        "segment embedding": {"view": "One block", "model": BERT, "block.step": 2},
        "head ablation": {"view": "Silence"},
    },
)
