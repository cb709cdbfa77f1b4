import numpy as np
import pytest
import torch

from nlpviz.core.errors import InputError
from nlpviz.decoding.searches import compare_decoders, decode, prompt
from nlpviz.io import hub, models


@pytest.mark.parametrize(
    ("name", "auto_class", "text"),
    [
        ("distilbert/distilgpt2", "AutoModelForCausalLM", "The old lighthouse keeper"),
        ("google-t5/t5-small", "AutoModelForSeq2SeqLM", "translate English to French: I like tea."),
    ],
)
def test_hub_models_agree_with_transformers(hub_model, name, auto_class, text):
    model, tokenizer = hub.load(hub_model(name), auto_class)
    prompt = tokenizer(text, return_tensors="pt")
    theirs = model.generate(**prompt, max_new_tokens=8, do_sample=False, num_beams=1)[0].tolist()
    skipped = 1 if model.config.is_encoder_decoder else prompt.input_ids.shape[1]
    assert list(decode(text, name, method="greedy", max_length=8).search.best.tokens) == theirs[skipped:]

    # The beam reorders its cached keys and values; one plain pass must give the same log p.
    for y in decode(text, name, width=3, max_length=5).search.finished:
        ids = torch.tensor([[*theirs[:skipped], *y.tokens[:-1]]])
        inputs = {**prompt, "decoder_input_ids": ids} if skipped == 1 else {"input_ids": ids}
        with torch.no_grad():
            log_p = model(**inputs).logits[0, skipped - 1 :].log_softmax(-1)
        assert y.log_p == pytest.approx(log_p[range(len(y.tokens)), y.tokens].sum().item(), abs=1e-3)


def test_a_long_prompt_is_read_up_to_the_models_own_limit(hub_model):
    name = hub_model("distilbert/distilgpt2")
    assert not decode("word " * 200, name, max_length=2).note
    assert "the last 524 of the text's 601" in prompt(name, "word " * 600, 500).note


def test_pieces_of_a_character_are_shown_as_bytes(hub_model):
    tokenizer = hub.load(hub_model("distilbert/distilgpt2"), "AutoModelForCausalLM").tokenizer
    labels = prompt("distilbert/distilgpt2", "a").labels(tokenizer(" café 我\n").input_ids)
    assert labels == ["café", "<E6>", "<88>", "<91>", "↵"]


def test_a_first_piece_that_ends_the_prompts_word_is_marked(hub_model):
    found = decode("It was unbeliev", hub_model("distilbert/distilgpt2"), method="greedy", max_length=1)
    assert found.text.isalpha() and found.pieces(found.search.best.tokens) == [f"·{found.text}"]


def test_a_masked_model_is_named_for_what_it_is(hub_model):
    with pytest.raises(InputError, match="writes no text"):
        decode("Hello", hub_model("distilbert/distilbert-base-uncased"))


@pytest.mark.parametrize("model", ["translator", "transformer"])
def test_the_four_searches_on_a_translator(model):
    text = "Je pense que nous devrions partir maintenant."
    four = compare_decoders(text, model, width=5, length_penalty=0.7)
    assert four.exhaustive.search.complete
    assert all(four.exhaustive.log_p >= each.log_p - 1e-4 for each in four.all)
    assert [four.beam.text] == models.load(model).translate([text], beam=5, length_penalty=0.7)


@pytest.mark.parametrize("model", ["translator", "translator-plain", "transformer"])
def test_every_next_token_distribution_sums_to_one(model):
    random = np.random.default_rng(0)
    for _ in range(5):
        prompted, y = prompt(model, " ".join(random.choice(["le", "chat", "🙂", "<s>", "été", "?"], 6))), ()
        for token in random.integers(4, prompted.vocabulary, 4).tolist():
            assert np.exp(prompted.next_token([y])).sum() == pytest.approx(1, abs=1e-4)
            y = (*y, token)


def test_a_language_models_search_scores_as_the_model_does():
    lm, found = models.load("lm"), decode("the song was", "lm", max_length=6)
    ids = np.array([*lm.vocabulary.encode(["the", "song", "was"]), *found.search.best.tokens])
    assert found.log_p == pytest.approx(lm.log_probabilities(ids)[3:].sum(), abs=1e-3)


@pytest.mark.parametrize(
    "wrong", [{"text": " "}, {"text": "a" * 10_001}, {"width": 0}, {"top_p": 2}, {"method": "best"}]
)
def test_bad_input_is_named(wrong):
    with pytest.raises(InputError):
        decode(**{"text": "Bonjour."} | wrong)


def test_a_chat_model_answers_inside_its_template(hub_model):
    name, question = hub_model("HuggingFaceTB/SmolLM2-135M-Instruct"), "What is the capital of France?"
    model, tokenizer = hub.load(name, "AutoModelForCausalLM")
    inputs = tokenizer.apply_chat_template(
        [{"role": "user", "content": question}], add_generation_prompt=True, return_tensors="pt"
    )
    theirs = model.generate(**inputs, max_new_tokens=12, do_sample=False)[0, inputs.input_ids.shape[1] :]
    found = decode(question, name, method="greedy", max_length=12)
    assert list(found.search.best.tokens) == theirs.tolist() and "Paris" in found.text
    assert found.pieces(found.search.best.tokens)[:2] == found.text.split()[:2]  # the first continues no word
    assert (
        decode(question, name, method="greedy", max_length=1, chat=False).search.best.tokens[0] != theirs[0]
    )
