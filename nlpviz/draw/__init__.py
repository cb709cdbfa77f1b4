"""The theme, and the figures that topics share. Nothing here knows of torch or Streamlit."""

from nlpviz.draw import theme
from nlpviz.draw.charts import bars, chart, heatmap, lines, literal, literals, ticks
from nlpviz.draw.figures import Drawing, Figure, Panels, Scripted, Stepper, Table
from nlpviz.draw.svg import Canvas, Mark, text_width
from nlpviz.draw.text import Span, flow, marked_text, painted_text, right_to_left

__all__ = [
    "Canvas", "Drawing", "Figure", "Mark", "Panels", "Scripted", "Span", "Stepper", "Table",
    "bars", "chart", "flow", "heatmap", "lines", "literal", "literals", "marked_text", "painted_text",
    "right_to_left", "text_width", "theme", "ticks",
]  # fmt: skip
