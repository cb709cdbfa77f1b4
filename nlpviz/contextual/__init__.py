"""Words in context: ELMo and BERT beside static vectors."""

KINDS = {"elmo": "elmo:Elmo"}
RECIPES = {"elmo": "recipes:elmo"}
