"""Markdown as HTML that is safe to show, whoever wrote it.

`$x$` and `$$x$$` are maths. `[[logits]]`, or `[[these scores|logit]]`, opens that term of the glossary.
HTML in the text stays text, and no picture or other file is fetched.
"""

import re
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, Any

from nlpviz.course.glossary import look_up

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

TERM = re.compile(r"\[\[([^][|]+)(?:\|([^][|]+))?\]\]")
FUNCTION = re.compile(r"<mi>([a-z]{2,})</mi>")  # such as ln, which browsers would join to its argument
# Environments of several lines that the library lacks, and those that it has in their place
ENVIRONMENTS = {"aligned": "align*", "gathered": "matrix", "gather": "matrix", "gather*": "matrix"}
SIGN = re.compile(r"(?<=>[(\[=≈,×·+←→]</mo>)<mo>−")  # as in (−4), which browsers would space as a subtraction
LONGEST_FORMULA = 2000  # characters
MATHML = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup
    mtable mtd mtext mtr munder munderover"""
MATHML_LAYOUT = """accent columnalign display displaystyle fence form linethickness mathvariant maxsize minsize
    lspace movablelimits notation rspace stretchy width"""


@lru_cache(512)
def to_html(text: str) -> str:
    """Paragraphs, lists, tables and displayed equations."""
    return _markdown().render(text)


@lru_cache(512)
def inline_html(text: str) -> str:
    """One line, such as a title, with no paragraph round it."""
    return _markdown().renderInline(text)


def plain_text(text: str) -> str:
    """The text without its marks of terms."""
    return TERM.sub(r"\1", text)


def term_html(match: re.Match[str]) -> str:
    """A term whose definition opens on a pointer or the keyboard's focus. An unknown one stays as typed."""
    if not (term := look_up(match[2] or match[1])):
        return escape(match[0])
    definition = f'<span role="tooltip"><b>{escape(term.name)}</b>: {escape(term.definition)}</span>'
    return f'<span class="nlpviz-term" tabindex="0">{escape(match[1])}{definition}</span>'


def maths_html(tex: str, *, displayed: bool = False) -> str:
    """LaTeX as MathML. What cannot be read stays as typed."""
    import nh3
    from latex2mathml.converter import convert

    as_typed = f"<code>{escape(tex)}</code>"
    if len(tex) > LONGEST_FORMULA:
        return as_typed
    tex = re.sub(r"(\\begin|\\end)\{(.+?)\}", lambda at: f"{at[1]}{{{ENVIRONMENTS.get(at[2], at[2])}}}", tex)
    try:
        mathml = convert(tex, display="block" if displayed else "inline")
    except Exception:  # the library's errors have no common class
        return as_typed
    mathml = FUNCTION.sub(r'<mo lspace="0.12em" rspace="0.17em">\1</mo>', mathml)
    # The library passes on any markup inside \text, \href and \style.
    mathml = nh3.clean(mathml, tags=set(MATHML.split()), attributes={"*": set(MATHML_LAYOUT.split())})
    return SIGN.sub('<mo lspace="0" rspace="0">−', mathml)


def _read_term(state: "StateInline", silent: bool) -> bool:
    if not (match := TERM.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = term_html(match)
    state.pos = match.end()
    return True


def _render_maths(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    return maths_html(tokens[index].content.strip(), displayed=tokens[index].type != "math_inline")


def _render_link(renderer: Any, tokens: Any, index: int, options: Any, environment: Any) -> str:
    tokens[index].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, index, options, environment)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    # As in Pandoc, "$2 and $3" is not maths.
    markdown.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    markdown.inline.ruler.before("link", "term", _read_term)
    for kind in ("math_inline", "math_inline_double", "math_block"):
        markdown.add_render_rule(kind, _render_maths)
    markdown.add_render_rule("link_open", _render_link)
    return markdown
