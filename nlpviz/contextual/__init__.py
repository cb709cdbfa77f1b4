"""Words in context: ELMo and BERT beside static vectors."""

KINDS = {"elmo": "elmo:Elmo"}
RECIPES = {"elmo": "recipes:elmo"}
PLOTS = {
    "Senses": "figures.senses:senses_view",
    "ElmoTrace": "figures.elmo:directions_view",
    "Spelling": "figures.elmo:spelling_view",
    "Blank": "figures.elmo:blank_view",
}
