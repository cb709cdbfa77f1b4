"""Sentiment: a deep bidirectional classifier, the reasons for its verdict, and opinion spans."""

KINDS = {"sentiment-classifier": "classifier:Classifier", "opinion-taggers": "tagger:OpinionTaggers"}
RECIPES = {"sentiment": "recipes:classifier", "opinions": "recipes:taggers"}
PLOTS = {
    "Verdict": "figures.verdict:verdict_view",
    "Opinions": "figures.opinions:opinion_text",
    "Drift": "figures.drift:drift_view",
    "Scored": "figures.scores:scored_view",
    "Adapted": "figures.scores:adapted_view",
}
