"""Language models: counted n-grams, recurrent networks, class-based softmax, the pointer sentinel."""

KINDS = {"word-language-model": "network:WordModel", "ngrams": "ngrams:NGrams"}
RECIPES = {"lm": "recipes:lstm", "lm-rnn": "recipes:vanilla", "lm-pointer": "recipes:pointer"}
