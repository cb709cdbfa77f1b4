"""Scoring translations: BLEU with its working, chrF, and comparisons of whole systems."""

KINDS: dict[str, str] = {}
RECIPES: dict[str, str] = {}
PLOTS = {
    "Bleu": "figures.sentence:precision_bars",
    "Breakdown": "figures.sentence:marked_ngrams",
    "Comparison": "figures.systems:score_intervals",
    "Bootstrap": "figures.systems:resampled_scores",
    "LengthScores": "figures.systems:length_curves",
    "WordAccuracy": "figures.systems:frequency_curves",
    "NgramContrast": "figures.systems:contrast_bars",
}
