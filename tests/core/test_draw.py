import base64
import json
from xml.etree import ElementTree

import numpy as np

from nlpviz import draw
from nlpviz.draw.export import Slide, document
from nlpviz.draw.wire import to_json

AWKWARD = ["x", "<", "y", "<b>", "<unk>", "*a*", "$2", "&amp;", '"', "</script>"]


def test_repeated_tokens_keep_their_columns():
    figure = draw.heatmap(np.eye(5), columns=["the", "dog", "1999", "the", "<s>"], alt="")
    assert figure.layout.xaxis.tickvals == (0, 1, 2, 3, 4)
    assert figure.layout.xaxis.ticktext == ("the", "dog", "1999", "the", "&lt;s&gt;")


def test_a_drawing_is_valid_xml_that_shows_text_as_typed():
    spans = [draw.Span(token, mark={"tip": token, "pick": token}) for token in [*AWKWARD, "a\x00b"]]
    svg = ElementTree.fromstring(f"<svg>{draw.marked_text(spans, alt='').body}</svg>")
    assert [text.text for text in svg.iter("text")] == [*AWKWARD, "a�b"]


def test_right_to_left_text_starts_on_the_right():
    svg = ElementTree.fromstring(
        f"<svg>{draw.marked_text([draw.Span('שלום'), draw.Span('עולם')], alt='').body}</svg>"
    )
    first, second = (float(text.get("x")) for text in svg.iter("text"))
    assert first > second


def test_arrays_and_missing_numbers_travel_as_json():
    figure = draw.Scripted("m", {"a": np.arange(6.0).reshape(2, 3).T, "b": [np.float32(1), float("nan")]}, "")
    data = json.loads(to_json(figure))["data"]
    assert data["b"] == [1, None] and data["a"]["shape"] == "3,2"
    assert np.frombuffer(base64.b64decode(data["a"]["bdata"]), "f4").tolist() == [0, 3, 1, 4, 2, 5]


def test_text_cannot_end_an_exported_script():
    figure = to_json(draw.Stepper(draw.marked_text([draw.Span("a")], alt="</script>"), AWKWARD))
    assert document("</script>", [Slide("</script>", "", {"main": figure})]).count("</script>") == 2
