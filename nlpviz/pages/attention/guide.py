"""The attention page's title, examples, experiments and search terms."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.attention.explanations import TABS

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

GUIDE = Guide(
    title="Attention",
    line="In a Transformer, each token decides which other tokens to read, and how much.",
    tabs=TABS,
    merged={"What heads do": ("Find heads", "Silence")},
    builds_on=("translation",),
    experiments=(
        Experiment(
            "French says “car red”. Where does a head look to write “red”?",
            "To write “red”, this head skips “voiture” and reads “rouge”. Then it goes back for “car”, "
            "so the two lines cross.",
            {"head": "2-6", "cell": "5-7"},
            ("At “voiture”, the next French word", "At “rouge”, one word further on", "At all words equally"),
            right=1,
        ),
        Experiment(
            "How much weight does a decoder put on later tokens?",
            "The mask adds −∞ to the score of every later token, so its weight is exactly 0 "
            "and every head is a triangle.",
            {"kind": "decoder", "head": "1-1", "cell": "3-6"},
            ("As much as on earlier ones", "A little, which training makes smaller", "Exactly none"),
            right=2,
        ),
        Experiment(
            "What does the translator write with no cross attention?",
            "English that ignores the source: cross attention is the only way to the French. "
            "Click a layer's number to give it back.",
            {"view": "Silence", "silenced": ",".join(f"cross {n // 6 + 1}-{n % 6 + 1}" for n in range(18))},
            ("English that ignores the French", "The right words in the wrong order", "A copy of the French"),
            right=0,
        ),
        Experiment(
            "Can it reverse letters with no positional encoding?",
            "Train both. With positions, nearly every unseen string comes out right. Without them the source "
            "is a bag of letters, and almost none does.",
            {"view": "Train"},
            ("Yes, as well as with it", "Yes, but it learns more slowly", "No, almost never"),
            right=2,
        ),
    ),
    terms={
        "self-attention": {"kind": "encoder"},
        "cross attention": {},
        "causal mask": {"kind": "decoder", "cell": "2-4"},
        "query, key and value": {"view": "By hand"},
        "scaled dot product": {"view": "By hand"},
        "multi-head attention": {},
        "attention rollout": {"rollout": True},
        "BERT": {"model": BERT},
        "GPT-2": {"model": GPT2},
        "T5": {"model": T5},
        "positional encoding": {"view": "Positions"},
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
