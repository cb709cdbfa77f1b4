"""Translation: IBM Model 1, the noisy channel, and the encoder-decoder with attention."""

KINDS = {"translator": "translator:Translator", "translation-ablations": "ablations:Ablations"}
RECIPES = {
    "translator": "recipes:translator",
    "translator-plain": "recipes:translator_plain",
    "translator-ablations": "recipes:translator_ablations",
}
PLOTS = {
    "Translation": "figures.steps:translation_steps",
    "Practice": "figures.charts:practice_results",
    "Ablations": "figures.charts:improvements",
    "Alignments": "figures.statistical:em_rounds",
    "Ranking": "figures.statistical:channel_ranking",
}
