"""Language models: counted n-grams, recurrent networks, class-based softmax, the pointer sentinel."""

KINDS = {"word-language-model": "network:WordModel", "ngrams": "ngrams:NGrams"}
RECIPES = {"lm": "recipes:lstm", "lm-rnn": "recipes:vanilla", "lm-pointer": "recipes:pointer"}
PLOTS = {
    "Surprise": "figures.surprise:surprise_text",
    "NextWords": "figures.surprise:next_word_bars",
    "BackOff": "figures.counts:back_off_ladder",
    "Sparsity": "figures.counts:sparsity_charts",
    "TwoSteps": "figures.choices:two_step_choice",
    "Saving": "figures.choices:saving_bars",
    "Mixture": "figures.choices:mixture_view",
}
