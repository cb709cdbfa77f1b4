"""Translation: IBM Model 1, the noisy channel, and the encoder-decoder with attention."""

KINDS = {"translator": "translator:Translator", "translation-ablations": "traces:Ablations"}
RECIPES = {
    "translator": "recipes:translator",
    "translator-plain": "recipes:translator_plain",
    "translator-ablations": "recipes:translator_ablations",
}
