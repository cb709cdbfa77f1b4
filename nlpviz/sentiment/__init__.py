"""Sentiment: a deep bidirectional classifier, the reasons for its verdict, and opinion spans."""

KINDS = {"sentiment-classifier": "classifier:Classifier", "opinion-taggers": "tagger:OpinionTaggers"}
RECIPES = {"sentiment": "recipes:classifier", "opinions": "recipes:taggers"}
