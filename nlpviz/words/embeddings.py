"""A Transformer's input embeddings as word vectors."""

from pathlib import Path

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import hub
from nlpviz.words.vectors import Vectors


def input_embeddings(model: str | Path = "openai-community/gpt2", *, report: Report = ignore) -> Vectors:
    """The tokens that are whole words of letters, less their mean, which all the rows largely share."""
    report(Progress(0, "opening the model"))
    network, tokenizer = hub.load(model)
    # Tokenisers mark either the tokens that start a word, or (with ##) those that do not.
    tokens = tokenizer.convert_ids_to_tokens(range(tokenizer.vocab_size))
    marked = sum(str(token).startswith(("Ġ", "▁")) for token in tokens) > len(tokens) / 10
    words = {
        row: tokenizer.convert_tokens_to_string([token]).strip()
        for row, token in enumerate(tokens)
        if token and (token[0] in "Ġ▁" if marked else not token.startswith("##"))
    }
    words = {row: word for row, word in words.items() if word.isalpha()}
    if len(words) < 100:
        raise InputError(f"“{model}” has no vocabulary of whole words.")
    matrix = network.get_input_embeddings().weight.detach().numpy()[list(words)]
    return Vectors(tuple(words.values()), matrix - matrix.mean(0))
