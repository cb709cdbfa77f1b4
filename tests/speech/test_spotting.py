import itertools
from types import SimpleNamespace

import numpy as np
import pytest

import nlpviz
from nlpviz import InputError
from nlpviz.core.progress import Cancelled
from nlpviz.io.files import Upload
from nlpviz.speech import HUB_MODELS, examples, phrase_search, sounds
from nlpviz.speech.augmentation import faster
from nlpviz.speech.detections import Spotting, peaks
from nlpviz.speech.enrolment import teach
from nlpviz.speech.error_curves import LabelledClips
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.spotting import LETTERS, is_rival, split_phrases
from nlpviz.speech.time_warping import warp
from nlpviz.speech.traces import Audio, Span, audacity_labels
from nlpviz.speech.training_clips import labels, takes

QUIET = [Audio(np.zeros(16_000, np.float32), 16_000), sounds.noise(seconds=0.01)]


@pytest.fixture(scope="module")
def hub_models(hub_model):
    return [hub_model(name) for name in HUB_MODELS]


def clearly(path):
    log_y = np.full((len(path), len(LETTERS)), -15.0)
    log_y[range(len(path)), [LETTERS.index(symbol) for symbol in path]] = 0
    return Posteriors(log_y, LETTERS, 0.02)


def across_seam(word, seam, seconds):
    """Faint noise with the word laid across a moment."""
    x = sounds.noise("pink", seconds=seconds).samples / 200
    first = round(seam * 16_000) - len(word.samples) // 2
    x[first : first + len(word.samples)] += word.samples
    return Audio(x, 16_000)


def test_the_search_finds_a_word_with_its_frames():
    scores, starts = phrase_search.search(clearly("_oh _al_eexa_ no"), "alexa")
    assert (starts[scores.argmax()], scores.argmax()) == (5, 11)
    assert scores.max() == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize(
    ("phrase", "better", "worse"),
    [
        ("alexa", "alexa nder ", "alexander "),
        ("alexa", "elexa ", "rlexa "),
        ("alexa", f"alexa{'_' * 15}go ", "alexa__go "),
        ("all", "al_l ", "all "),
        ("go on", "go on ", f"go {'_' * 500}on "),
    ],
)
def test_the_search_knows_boundaries_sounds_double_letters_and_delays(phrase, better, worse):
    first, second = (phrase_search.search(clearly(path), phrase)[0].max() for path in (better, worse))
    assert first > second + 1


def test_an_unsure_model_scores_low():
    unsure = Posteriors(np.full((50, len(LETTERS)), -np.log(len(LETTERS))), LETTERS, 0.02)
    assert phrase_search.search(unsure, "alexa")[0].max() < -2.5


def test_whole_words_leave_out_the_word_before():
    words = phrase_search.whole_words(clearly("oh____ ___alexander___ __no"), 10, 14)
    assert (words.text, words.start, words.end) == ("alexander", pytest.approx(0.06), pytest.approx(0.82))


def test_overlapping_matches_count_once():
    assert peaks(np.array([0, 0.5, 0.9, 0.8, 0, 0, 0.6]), np.arange(7) - 2, floor=0.1) == [2, 6]


def test_warping_equals_trying_every_path():
    s, best = np.random.default_rng(0).random((4, 9)), np.full(9, -np.inf)
    for first, moves in itertools.product(range(9), itertools.product((0, 1, 2), repeat=3)):
        path = first + np.cumsum([0, *moves])
        if path[-1] < 9 and all(b or a == 1 for a, b in itertools.pairwise((1, *moves))):
            best[path[-1]] = max(best[path[-1]], s[range(4), path].mean())
    np.testing.assert_allclose(warp(s)[0][2:], best[2:])


def test_phrases_are_cleaned_or_refused():
    assert split_phrases("Hey  Café!, jarvis;JARVIS,") == ["hey cafe", "jarvis"]
    for typed, cause in (
        ("  ", "no phrase"),
        ("🙂", "no phrase"),
        ("r2d2", "as words"),
        ("你好", "no letter"),
        ("a" * 81, "limit"),
    ):
        with pytest.raises(InputError, match=cause):
            split_phrases(typed)


def test_typed_phrases_are_found_and_near_words_are_not(hub_models):
    found = nlpviz.spot(examples.clip("commands"), "computer, alexa, the lights, jarvis, music").detections
    assert [each.text for each in found] == ["computer", "the lights", "jarvis", "music"]
    assert (found[0].start, found[0].end) == pytest.approx((0.4, 0.95), abs=0.15)


def test_a_near_word_alone_does_not_fire(hub_models):
    for text in ("alexander computed the answer", "the computers had computed it"):
        assert not nlpviz.spot(dict(examples.words())[text], "alexa, computer").detections


def test_only_real_words_that_sound_otherwise_are_rivals():
    assert is_rival("computed", "computer") and is_rival("headway", "viterbi")
    assert not any(is_rival(*pair) for pair in [("mecroft", "mycroft"), ("breach", "breech"), ("", "no")])


def test_whisper_s_packed_scores_equal_those_of_its_own_decoder(hub_models):
    import torch

    from nlpviz.io import hub
    from nlpviz.speech import whisper as whisper

    sound = dict(examples.words())["jarvis"]
    model, tokenizer = hub.load(whisper.WHISPER, "AutoModelForSpeechSeq2Seq")
    prompt = [*tokenizer.get_prompt_ids("Jarvis."), *tokenizer.convert_tokens_to_ids(whisper.TASK)]
    chances = []
    with torch.inference_mode():
        heard = (whisper._encode(sound),)
        for form in (" travis", " Travis"):
            ids = tokenizer.encode(form, add_special_tokens=False)
            logits = model(encoder_outputs=heard, decoder_input_ids=torch.tensor([prompt + ids])).logits
            p = logits[0, len(prompt) - 1 :].float().softmax(-1)
            chances.append(p[range(len(ids)), ids].prod() * p[-1, whisper._ends_word(tokenizer)].sum())
    ours = whisper.log_probabilities(sound, [("a longer phrase", ""), ("travis", "jarvis")])[1]
    assert ours == pytest.approx(np.log(float(sum(chances))), abs=1e-3)


def test_whisper_s_shortened_encoder_is_its_own_at_full_length(hub_models):
    import torch

    from nlpviz.speech import whisper

    mel = torch.randn(1, 80, 3000, generator=torch.Generator().manual_seed(0))
    with torch.inference_mode():
        ours, own = whisper._encoder(mel), whisper._whisper().model.get_encoder()(mel)
    torch.testing.assert_close(ours, own.last_hidden_state, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("layer", [6, None])
def test_wav2vec2_layer_by_layer_is_the_model_in_float32(hub_models, layer):
    import torch

    from nlpviz.speech import wav2vec2

    audio, reports = examples.clip("sentence").between(0, 1), []
    (ours,) = wav2vec2.states(audio, layer, reports.append)
    x, model = np.pad(audio.samples, (0, 320)), wav2vec2.wav2vec2(fast=False).model
    with torch.inference_mode():
        own = model(
            torch.from_numpy((x - x.mean()) / np.sqrt(x.var() + 1e-7))[None], output_hidden_states=True
        )
    assert model.dtype == torch.float32 and len(reports) > 12  # each report is a chance to cancel
    np.testing.assert_allclose(ours, (own.hidden_states[layer] if layer else own.logits)[0], atol=1e-4)


def test_a_typed_word_across_a_seam_is_found_once(hub_models):
    audio = across_seam(dict(examples.words())["computer"], 8.1, 16.2)
    (found,) = nlpviz.spot(audio, "computer").detections
    assert found.start < 8.1 < found.end


@pytest.mark.parametrize("name", ["pcm24_48k_stereo.wav", "voice_memo_aac_48k.m4a", "browser_opus_48k.webm"])
def test_formats_give_the_same_detection(hub_models, data, name):
    (found,) = nlpviz.spot(nlpviz.read_audio(data(f"audio/formats/{name}")), "himself").detections
    assert found.start == pytest.approx(1.9, abs=0.1)


@pytest.mark.parametrize("audio", QUIET)
def test_silence_and_a_blip_fire_nothing(hub_models, audio):
    word = teach("music", [examples.clip("music_three_times")])
    for spotting in nlpviz.spot(audio, "alexa, no"), nlpviz.load("trigger").spot(audio), word.spot(audio):
        assert np.isfinite(spotting.scores).all()
        assert not spotting.detections


def test_a_taught_word_is_found_in_another_voice_after_saving(hub_models, tmp_path):
    nlpviz.save(teach("музыка", [examples.clip("music_three_times")]), tmp_path / "word.safetensors")
    (found,) = nlpviz.load(tmp_path / "word.safetensors").spot(examples.clip("commands")).detections
    assert (found.text, found.start) == ("музыка", pytest.approx(7, abs=0.2))


def test_teaching_needs_several_takes():
    assert len(takes(examples.clip("music_three_times"))) == 3
    with pytest.raises(InputError, match="from 2 to 12 times"):
        teach("hush", QUIET)


def test_the_classic_detector_fires_once_across_a_seam():
    word = Audio(faster(dict(examples.words())["jarvis"].samples, 1.05), 16_000)
    (found,) = nlpviz.load("trigger").spot(across_seam(word, 31, 62)).detections
    assert found.text == "jarvis"
    assert found.start < 31 < found.end


def test_long_work_can_be_cancelled():
    def cancel(progress):
        if progress.fraction > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        nlpviz.load("trigger").spot(sounds.noise(seconds=62), cancel)


def test_the_gates_give_pytorch_s_states():
    gates = nlpviz.load("trigger").gates(examples.clip("commands"), "computer", 1.0)
    z = gates.update[1:]
    np.testing.assert_allclose(
        (1 - z) * gates.hidden[:-1] + z * gates.candidate[1:], gates.hidden[1:], atol=1e-5
    )
    assert gates.output.max() > 0.9


def test_the_label_is_raised_just_after_each_trigger():
    clip, seconds = examples.training_clip("alexa", 20, 1), np.arange(0, 7, 0.01)
    y = labels(clip, examples.PHRASES, seconds)
    rises = seconds[1:][np.diff(y[:, 0]) > 0]
    assert rises == pytest.approx([word.end for word in clip.words if word.text == "alexa"], abs=0.011)
    assert len(rises) == 2
    assert not y[:, 1:].any()


def test_misses_and_false_alarms_are_counted():
    def spotter(audio, report):
        found = tuple(Span("a", 0, 1, float(score)) for score in audio.samples)
        return Spotting(("a",), np.zeros((1, 1)), np.zeros(1), found, 0.5, "probability", (0, 1), audio)

    clips = [Audio(np.array(scores), 1) for scores in ([0.9, 0.1], [0.4], [0.7, 0.6, 0.2])]
    curve = LabelledClips("a", clips[:2], clips[2:]).errors(SimpleNamespace(spot=spotter))
    k = curve.thresholds.tolist().index(0.5)
    assert (curve.missed[k], curve.false_alarms[k], curve.hours * 3600) == (1, 2, pytest.approx(3))


def test_audacity_labels_are_tab_separated_lines():
    assert audacity_labels([Span("a\tb", 1, 2.5, 0)]) == "1.000000\t2.500000\ta b\n"


def test_the_saved_clip_has_each_chime_whole():
    audio = sounds.noise(seconds=125, rate=4000)
    found = tuple(Span("a", end - 1, end, 1) for end in (3, 59.8, 60.3, 124.9))
    spotting = Spotting(("a",), np.zeros((1, 1)), np.zeros(1), found, 0.5, "probability", (0, 1), audio)
    saved = nlpviz.read_audio(Upload("a.flac", spotting.flac_with_chimes()))
    np.testing.assert_allclose(saved.samples, sounds.add_chimes(audio, spotting.chimes).samples, atol=1e-4)


def test_a_score_just_below_zero_has_no_minus_sign():
    found = (Span("a", 0, 1, -0.0001),)
    spotting = Spotting(("a",), np.zeros((1, 2)), np.arange(2.0), found, -6, "score", (-14, 0), QUIET[0])
    assert nlpviz.plot(spotting).data["chart"].layout.annotations[0].text == "a 0.00"
    assert str(nlpviz.plot(spotting, "detections").columns["score"]) == "[0.0]"


def test_the_classic_detector_finds_a_word_that_ends_the_clip():
    detector, word = nlpviz.load("trigger"), dict(examples.words())["jarvis"]
    (found,) = detector.spot(word).detections
    assert (found.text, found.end) == ("jarvis", pytest.approx(word.duration, abs=0.15))
    assert detector.gates(word, "jarvis", found.end).output.max() > 0.9
