"""What `calls.py` times: for each public call, an input of any size."""
# ruff: noqa: E501

import io
import tempfile
import time
import wave
from pathlib import Path

import numpy as np

import nlpviz
from nlpviz.io import catalogue
from nlpviz.io.files import Upload
from nlpviz.io.reader import read_text
from nlpviz.io.tables import to_csv
from nlpviz.io.tatoeba import read_tatoeba
from nlpviz.speech import examples
from nlpviz.words.vectors import Vectors

BERT = "google-bert/bert-base-uncased"

# Public calls that take no input of any size, or only pass one on.
UNSIZED = {
    "chat_prompt",
    "example",
    "exercise",
    "exercise_kinds",
    "fetch",
    "read_text",
    "save_figure",
    "show",
    "spacy_sentences",
    "to_html",
    "write_file",
}


def cases():
    """Rows of (name, unit, usual size, the input of a size, the call)."""
    wiki = read_text(catalogue.fetch("wikitext-2/train.txt.gz"))
    novel = " ".join(read_text(catalogue.fetch("books/pride-and-prejudice.txt.gz"))[50_000:90_000].split())
    blocks = read_text(catalogue.fetch("ud-english-ewt/en_ewt-ud-train.conllu.gz")).split("\n\n")
    trees = nlpviz.read_treebank(Upload("a.conllu", "\n\n".join(blocks[:2000]).encode()))
    hypotheses, references = (
        nlpviz.read_segments(catalogue.fetch(f"wmt22/generaltest2022.de-en.{name}.en")) * 11
        for name in ("hyp.Online-W", "ref.A")
    )
    pairs = list(read_tatoeba().train)
    np.random.default_rng(0).shuffle(pairs)  # Tatoeba is sorted by length
    french = [source for source, _ in pairs]
    speech = nlpviz.read_audio(catalogue.fetch("audio/formats") / "pcm16_16k_mono.wav")
    vectors, load = nlpviz.load("vectors"), nlpviz.load
    rows = [
        f"{word} {' '.join(f'{x:.4f}' for x in row)}\n"
        for word, row in zip(vectors.words, vectors.matrix, strict=True)
    ]

    def corpus(kilobytes):
        return Upload("a.txt", wiki[: kilobytes * 1000].encode())

    def recording(seconds):
        with wave.open(out := io.BytesIO(), "wb") as file:
            file.setparams((1, 2, speech.rate, 0, "NONE", ""))
            file.writeframes(
                (np.resize(speech.samples, int(seconds * speech.rate)) * 32767).astype("<i2").tobytes()
            )
        return Upload("a.wav", out.getvalue())

    def audio(seconds):
        return nlpviz.read_audio(recording(seconds))

    def treebank(n):
        return Upload("a.conllu", "\n\n".join(blocks[:n]).encode())

    def words(n):
        return [tree.words for tree in trees[:n]]

    def segments(n):  # numbered, so that no cache of the tokeniser's has seen them
        return [[f"{time.time_ns()} {line}" for line in lines[:n]] for lines in (hypotheses, references)]

    def compared(n):
        return nlpviz.compare_systems({"a": hypotheses[:n], "b": references[:n]}, [references[:n]])

    def uniform(prefixes):
        return np.full((len(prefixes), 1000), -np.log(1000))

    def text(n):
        return novel[n : 2 * n]

    def phrase(n):
        return " ".join(" ".join(french[:n]).split()[:n])

    def tagged(n):
        rows = ("".join(f"{w} {'B-PER' if w.istitle() else 'O'}\n" for w in each) for each in words(n))
        return Upload("a.conll", "\n".join(rows).encode())

    def reviews(n):
        columns = {"text": [*map(" ".join, words(n))], "label": [("pos", "neg")[i % 2] for i in range(n)]}
        return Upload("a.csv", to_csv(columns))

    def parallel(n):
        return Upload("a.tsv", "".join(f"{source}\t{target}\n" for source, target in pairs[:n]).encode())

    def expression(n):
        return " + ".join(f"x * {i}" for i in range(1, n // 2 + 1))

    def heads(n):
        return nlpviz.attention(text(n), BERT).maps["encoder"]

    def saved(n):
        nlpviz.save(
            Vectors(vectors.words[:n], vectors.matrix[:n]), path := Path(scratch.name, "a.safetensors")
        )
        return path

    def decided(n):
        return [(parser.decide(tree.words), tree) for tree in trees[:n]]

    def each(call):
        return lambda inputs: [call(one) for one in inputs]

    parser, scratch, take = load("parser"), tempfile.TemporaryDirectory(), dict(examples.words())["computer"]
    [chain] = parser.parse([["I", "saw", "the", "man", "on", "the", "hill", "with", "a", "telescope"]])
    return [
        ("save", "vectors", 4000, int, saved),
        ("load", "vectors", 4000, saved, load),
        ("plot, of gates", "characters", 1000, lambda n: nlpviz.gates(text(n)), nlpviz.plot),
        ("input_embeddings", "model", 1, lambda n: "openai-community/gpt2", nlpviz.input_embeddings),
        ("read_vectors", "words", 4000, lambda n: Upload("a.txt", "".join(rows[:n]).encode()), nlpviz.read_vectors),
        ("neighbours", "queries", 10, lambda n: vectors.words[:n], each(vectors.neighbours)),
        ("train_vectors", "kB", 1000, corpus, nlpviz.train_vectors),
        ("read_corpus", "kB", 1000, corpus, nlpviz.read_corpus),
        ("svd_vectors", "kB", 1000, lambda n: nlpviz.read_corpus(corpus(n)), nlpviz.svd_vectors),
        ("compare_weightings", "kB", 1000, lambda n: nlpviz.read_corpus(corpus(n)), nlpviz.compare_weightings),
        ("watch_training", "kB", 1000, lambda n: nlpviz.read_corpus(corpus(n)), lambda x: nlpviz.watch_training(x, nlpviz.VectorSettings())),
        ("compare_vector_methods", "kB", 300, lambda n: nlpviz.read_corpus(corpus(n)), lambda x: nlpviz.compare_vector_methods(x, nlpviz.VectorSettings(dim=48))),
        ("count_cooccurrences", "words", 20, lambda n: " ".join(wiki.split(maxsplit=n + 2)[: n + 2]), nlpviz.count_cooccurrences),
        ("skip_gram_update", "epochs", 10, int, lambda n: nlpviz.skip_gram_update("the cat sat on the mat", epochs=n)),
        ("read_documents", "kB", 1000, corpus, nlpviz.read_documents),
        ("read_questions", "questions", 4000, lambda n: Upload("a.txt", b"man king woman queen\n" * n), nlpviz.read_questions),
        ("tfidf", "kB", 1000, lambda n: wiki[: n * 1000], nlpviz.tfidf),
        ("project", "words", 300, range, vectors.project),
        ("compare_vectors", "words", 4000, lambda n: Vectors(vectors.words[:n], vectors.matrix[:n]), lambda x: nlpviz.compare_vectors(x, x, "time")),
        ("evaluate", "words", 3000, int, lambda n: nlpviz.evaluate(vectors, commonest=n + 1000)),
        ("named_corpus", "corpus", 1, lambda n: "Synthetic news", nlpviz.named_corpus),
        ("news_stories", "file", 1, int, lambda n: nlpviz.news_stories()),
        ("typed_vectors", "words", 100, lambda n: "sun 1 0\n" * n, nlpviz.typed_vectors),
        ("synthetic_news", "text", 1, int, lambda n: nlpviz.synthetic_news.__wrapped__()),
        ("lstm_text", "file", 1, int, lambda n: nlpviz.lstm_text()),
        ("train_ngrams", "kB", 1000, corpus, nlpviz.train_ngrams),
        ("count_ngrams", "kB", 1000, lambda n: wiki[: n * 1000], nlpviz.count_ngrams),
        ("read_tokens", "kB", 1000, corpus, nlpviz.read_tokens),
        ("compare_language_models", "characters", 1000, text, lambda x: nlpviz.compare_language_models(x, {"LSTM": load("lm"), "RNN": load("lm-rnn")})),
        ("lm.perplexity", "characters", 1000, text, load("lm").perplexity),
        ("ngram_sparsity", "kB", 1000, lambda n: wiki[: n * 1000], nlpviz.ngram_sparsity),
        ("two_steps", "characters", 1000, text, lambda x: nlpviz.two_steps(load("lm"), x)),
        ("mixture", "characters", 1000, text, lambda x: nlpviz.mixture(load("lm-pointer"), x)),
        ("time_softmax", "tokens", 200, int, lambda n: nlpviz.time_softmax(load("lm"), text(n), n)),
        ("gates", "characters", 1000, text, nlpviz.gates),
        ("rank_units", "characters", 1000, lambda n: nlpviz.gates(text(n)), lambda x: nlpviz.rank_units(x, np.arange(len(x.tokens), dtype=float))),
        ("train_recurrent", "steps", 50, int, lambda n: nlpviz.train_recurrent(steps=n)),
        ("gradient_flow", "steps", 20, int, lambda n: nlpviz.gradient_flow("lstm", length=n)),
        ("sequence_task", "characters", 1000, int, lambda n: nlpviz.sequence_task("brackets", n)),
        ("compare_gradient_flows", "steps", 20, int, lambda n: nlpviz.compare_gradient_flows(length=n)),
        ("backpropagate_through_time", "characters", 1000, text, nlpviz.backpropagate_through_time),
        ("gradient_reach", "characters", 300, text, nlpviz.gradient_reach),
        ("descend_cliff", "steps", 80, int, lambda n: nlpviz.descend_cliff(steps=n)),
        ("race_cells", "steps", 20, int, lambda n: nlpviz.race_cells(["LSTM"], steps=n)),
        ("gradients_before_race", "characters", 50, int, lambda n: nlpviz.gradients_before_race(gap=n)),
        ("verdict", "characters", 200, text, nlpviz.verdict),
        ("drift", "pairs", 10, lambda n: [("good", "bad")] * n, nlpviz.drift),
        ("read_reviews", "texts", 200, reviews, nlpviz.read_reviews),
        ("score_reviews", "texts", 200, reviews, nlpviz.score_reviews),
        ("train_sentiment", "texts", 200, reviews, nlpviz.train_sentiment),
        ("sentiment.predict", "texts", 200, lambda n: [*map(" ".join, words(n))], load("sentiment").predict),
        ("flow_graph", "operations", 20, expression, nlpviz.flow_graph),
        ("backpropagate", "operations", 20, expression, lambda x: nlpviz.backpropagate(x, {"x": 1})),
        ("softmax_loss", "classes", 1000, lambda n: list(range(n)), nlpviz.softmax_loss),
        ("read_entities", "sentences", 200, tagged, nlpviz.read_entities),
        ("train_tagger", "sentences", 200, lambda n: nlpviz.read_entities(tagged(n)), lambda x: nlpviz.train_tagger(x, vectors)),
        ("score_tags", "words", 1000, lambda n: ["B-PER", "O"] * (n // 2), lambda x: nlpviz.score_tags(x, x, x[::-1])),
        ("hold_out", "sentences", 200, lambda n: nlpviz.read_entities(tagged(n)), nlpviz.hold_out),
        ("score_tagger", "sentences", 200, lambda n: nlpviz.read_entities(tagged(n)), lambda x: nlpviz.score_tagger(load("ner"), x)),
        ("compare_tagger_vectors", "sentences", 200, lambda n: nlpviz.hold_out(nlpviz.read_entities(tagged(n))), nlpviz.compare_tagger_vectors),
        ("compare_retraining", "sentences", 200, lambda n: nlpviz.hold_out(nlpviz.read_entities(tagged(n))), lambda x: nlpviz.compare_retraining(x, vectors)),
        ("ner.tag", "sentences", 200, words, load("ner").tag),
        ("read_treebank", "sentences", 1000, treebank, nlpviz.read_treebank),
        ("transitions", "trees", 200, lambda n: trees[:n], each(nlpviz.transitions)),
        ("play_moves", "trees", 200, lambda n: trees[:n], each(lambda x: nlpviz.play_moves(x, ["SHIFT"] * len(x)))),
        ("split_sentences", "characters", 1000, text, nlpviz.split_sentences),
        ("parser.evaluate", "trees", 200, lambda n: trees[:n], parser.evaluate),
        ("parser.parse", "sentences", 200, words, load("parser").parse),
        ("to_conllu", "trees", 200, lambda n: trees[:n], nlpviz.to_conllu),
        ("find_trees", "trees", 200, lambda n: trees[:n], lambda x: nlpviz.find_trees(x, "the", crossing=True)),
        ("census", "trees", 200, lambda n: trees[:n], nlpviz.census),
        ("attachment_scores", "trees", 200, lambda n: trees[:n], lambda x: nlpviz.attachment_scores(x, x)),
        ("score_parses", "trees", 200, lambda n: trees[:n], lambda x: nlpviz.score_parses(x, x)),
        ("compare_parse", "trees", 20, decided, each(lambda x: nlpviz.compare_parse(*x))),
        ("readings", "trees", 10, lambda n: [chain] * n, each(lambda x: nlpviz.readings(x, parser.log_probabilities))),
        ("train_parser", "steps", 20, int, lambda n: nlpviz.train_parser(trees, steps=n)),
        ("read_levels", "characters", 300, text, nlpviz.read_levels),
        ("translator.translate", "sentences", 30, lambda n: french[:n], load("translator").translate),
        ("attention_step", "words", 2, int, lambda n: nlpviz.attention_step([1, 2], [("a", [0, 1])] * n)),
        ("trace_translation", "words", 10, phrase, nlpviz.trace_translation),
        ("translate_test_set", "pairs", 30, lambda n: pairs[:n], lambda x: nlpviz.translate_test_set(x, {"a": load("translator")})),
        ("untrained_translator", "pairs", 2000, lambda n: pairs[:n], nlpviz.untrained_translator),
        ("toy_pairs", "corpus", 1, int, lambda n: [nlpviz.toy_pairs() for _ in range(n)]),
        ("read_pairs", "pairs", 10_000, parallel, nlpviz.read_pairs),
        ("read_tatoeba", "corpus", 1, int, lambda n: [nlpviz.read_tatoeba() for _ in range(n)]),
        ("task_pairs", "pairs", 10_000, int, lambda n: nlpviz.task_pairs("dates", n)),
        ("train_translator", "steps", 50, int, lambda n: nlpviz.train_translator("dates", steps=n)),
        ("train_channel", "pairs", 2000, lambda n: pairs[:n], nlpviz.train_channel),
        ("decode", "words", 10, phrase, nlpviz.decode),
        ("compare_decoders", "words", 10, phrase, nlpviz.compare_decoders),
        ("draw_samples", "words", 10, phrase, nlpviz.draw_samples),
        ("greedy_search", "tokens", 20, int, lambda n: nlpviz.greedy_search(uniform, end=999, max_length=n)),
        ("sample", "tokens", 20, int, lambda n: nlpviz.sample(uniform, end=999, max_length=n, random=np.random.default_rng(0))),
        ("beam_search", "tokens", 20, int, lambda n: nlpviz.beam_search(uniform, end=999, max_length=n)),
        ("exhaustive_search", "calls", 300, int, lambda n: nlpviz.exhaustive_search(uniform, end=999, max_length=20, budget=n)),
        ("read_sentences", "kB", 1000, corpus, nlpviz.read_sentences),
        ("read_segments", "kB", 1000, corpus, nlpviz.read_segments),
        ("bleu", "segments", 2000, segments, lambda x: nlpviz.bleu(x[0], x[1:])),
        ("chrf", "segments", 2000, segments, lambda x: nlpviz.chrf(x[0], x[1:])),
        ("compare_systems", "segments", 2000, segments, lambda x: nlpviz.compare_systems({"a": x[0], "b": x[0][::-1]}, x[1:])),
        ("read_test_set", "kB", 1000, corpus, lambda x: nlpviz.read_test_set([x], [x])),
        ("read_output_table", "rows", 10_000, parallel, lambda x: nlpviz.read_output_table(x, reference_columns=[2])),
        ("simulated_test_set", "set", 1, int, lambda n: [nlpviz.simulated_test_set() for _ in range(n)]),
        ("bleu_by_length", "segments", 2000, compared, nlpviz.bleu_by_length),
        ("word_accuracy", "segments", 2000, compared, nlpviz.word_accuracy),
        ("contrast_ngrams", "segments", 2000, compared, lambda x: nlpviz.contrast_ngrams(x, "a", "b")),
        ("sentence_bleu", "characters", 200, text, lambda x: nlpviz.sentence_bleu(x, [x[len(x) // 4 :]])),
        ("attention, BERT", "characters", 200, text, lambda x: nlpviz.attention(x, BERT)),
        ("explain_weight", "characters", 200, heads, lambda x: nlpviz.explain_weight(x, 0, 0, 1, 1)),
        ("attend_by_hand", "queries", 10, lambda n: [[1, 0]] * n, each(lambda x: nlpviz.attend_by_hand(x, np.eye(2), np.eye(2)))),
        ("positional_encoding", "positions", 50, int, nlpviz.positional_encoding),
        ("merge_pieces", "characters", 200, heads, nlpviz.merge_pieces),
        ("hide_special", "characters", 200, heads, nlpviz.hide_special),
        ("rollout", "characters", 200, heads, nlpviz.rollout),
        ("score_word_pair", "characters", 200, heads, lambda x: nlpviz.score_word_pair(x, 2, 1)),
        ("score_heads", "characters", 200, heads, lambda x: nlpviz.score_heads(x, "previous token")),
        ("silence", "words", 10, phrase, lambda x: nlpviz.silence(x, [("cross", 2, 0)])),
        ("walk_block", "words", 10, phrase, nlpviz.walk_block),
        ("predict_by_layer", "words", 10, phrase, nlpviz.predict_by_layer),
        ("compare_positions", "steps", 20, int, lambda n: nlpviz.compare_positions([(w, w[::-1]) for w in vectors.words[:2000]], steps=n)),
        ("elmo", "characters", 200, text, nlpviz.elmo),
        ("spelling", "words", 10, lambda n: vectors.words[:n], each(nlpviz.spelling)),
        ("senses", "sentences", 50, lambda n: " ".join(f"We saw the {w}." for w in vectors.words[500 : 500 + n]), lambda x: nlpviz.senses("the", x, running=True)),
        ("fill_blank", "characters", 200, lambda n: f"{text(n)} ___ .", nlpviz.fill_blank),
        ("read_audio", "seconds", 60, recording, nlpviz.read_audio),
        ("spectrogram", "seconds", 60, audio, nlpviz.spectrogram),
        ("make_sound", "seconds", 60, int, lambda n: nlpviz.make_sound("noise", seconds=n)),
        ("keep_region", "seconds", 20, audio, lambda x: nlpviz.keep_region(x, (0, x.duration), (300, 3400))),
        ("rebuild_from_mel", "seconds", 10, audio, nlpviz.rebuild_from_mel),
        ("listen", "seconds", 20, audio, nlpviz.listen),
        ("align", "seconds", 20, lambda n: load("digits").listen(audio(n)), lambda x: nlpviz.align(x, "one two ")),
        ("collapse_path", "characters", 40, text, nlpviz.collapse_path),
        ("as_posteriors", "frames", 1000, lambda n: {"_": [0.5] * n, "a": [0.5] * n}, nlpviz.as_posteriors),
        ("error_curve", "scores", 1000, lambda n: np.linspace(0, 1, n).tolist(), lambda x: nlpviz.error_curve(x, x)),
        ("uniform_posteriors", "frames", 1000, int, lambda n: nlpviz.uniform_posteriors("see", n)),
        ("read_clips", "clips", 10, lambda n: [recording(2)] * n, nlpviz.read_clips),
        ("labelled_clips", "clips", 10, lambda n: [recording(2)] * n, lambda x: nlpviz.labelled_clips("alexa", x, x).errors(load("trigger"))),
        ("spot", "seconds", 20, audio, lambda x: nlpviz.spot(x, "account")),
        ("teach", "words", 10, int, lambda n: [nlpviz.teach("a", [take] * 3) for _ in range(n)]),
        ("word_errors", "characters", 1000, text, lambda x: nlpviz.word_errors(x, x.replace("e", "a"))),
        # Exercises
        ("read_class_list", "students", 100, lambda n: Upload("a.csv", b"Name,ID\n" + b"Student,1\n" * n), nlpviz.read_class_list),
        ("worksheets", "students", 20, lambda n: ["Student"] * n, lambda x: nlpviz.worksheets(x, secret=str(time.time())).html()),
    ]  # fmt: skip
