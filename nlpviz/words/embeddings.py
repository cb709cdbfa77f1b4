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
    # Tokenisers mark a word's start, its end or its other pieces, each in its own way. So ask the tokeniser:
    # a token is a whole word if that word, inside a sentence, becomes just this token.
    texts = tokenizer.batch_decode([[row] for row in range(tokenizer.vocab_size)])
    words = {row: text.strip() for row, text in enumerate(texts) if text.strip().isalpha()}
    report(Progress(0.5, "finding the whole words"))
    before, *sentences = tokenizer(
        ["a", *(f"a {word}" for word in words.values())], add_special_tokens=False
    ).input_ids
    words = {row: words[row] for row, ids in zip(words, sentences, strict=True) if ids == [*before, row]}
    if len(words) < 100:
        raise InputError(f"“{model}” has no vocabulary of whole words.")
    matrix = network.get_input_embeddings().weight.detach()[list(words)].float().numpy()
    return Vectors(tuple(words.values()), matrix - matrix.mean(0))
