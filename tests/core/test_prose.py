"""A stranger's Markdown gives text, maths and terms, and nothing that runs or fetches."""

from html.parser import HTMLParser

import pytest

from nlpviz.course.prose import inline_html, to_html


class Parts(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = [], {}, ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes)

    def handle_data(self, text):
        self.text += text


@pytest.mark.parametrize(
    "text",
    [
        "<script>a</script> <img src=x onerror=a>",
        "![a](http://localhost:1/a.png)",
        r"$\text{<script>a</script><img src=x onerror=a>}$",
        r"$\href{javascript:a}{b}$ $\style{background:url(x)}{a}$",
        r'$$\color{red" onclick="a}{b}$$',
        "[[<img src=x>|logit]] [[<img src=x>]]",
        "[a](javascript:b)",
        "$" + "{" * 900 + "a" + "}" * 900 + "$",
    ],
)
def test_nothing_runs_or_is_fetched(text):
    for parts in (Parts(to_html(text)), Parts(inline_html(text))):
        assert not {"script", "img", "style"} & set(parts.tags)
        assert not {"src", "onerror", "onclick", "style"} & set(parts.attributes)
        assert "javascript" not in parts.attributes.get("href", "")


def test_maths_is_typeset_and_prices_are_not():
    assert Parts(inline_html(r"$\frac{a}{b}$")).tags[:3] == ["math", "mrow", "mfrac"]
    assert Parts(to_html("a\n\n$$x^2$$")).attributes["display"] == "block"
    assert Parts(inline_html("x < y, $2 and $3")).text == "x < y, $2 and $3"
    assert "rspace" in Parts(inline_html(r"$\ln 2$")).attributes
    assert Parts(inline_html("$x^$")).text == "x^"


def test_a_term_holds_its_definition_and_an_unknown_one_stays_as_typed():
    assert Parts(inline_html("[[Logits]]")).text.startswith("Logitslogit: A raw score")
    assert Parts(inline_html("[[these|perplexity]]")).text.startswith("theseperplexity: ")
    assert Parts(inline_html("[[1, 2]] `[[logit]]`")).text == "[[1, 2]] [[logit]]"


def test_aligned_equations_have_a_row_each():
    html = to_html(r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$")
    assert html.count("<mtr>") == 2 and "&amp;" not in html and "(1)" not in html


def test_a_minus_sign_stands_close_to_its_number_and_a_subtraction_does_not():
    assert inline_html(r"$3 \times (-4) = -12$").count('rspace="0">−') == 2
    assert "rspace" not in inline_html("$f(x) - 1 - y$")
