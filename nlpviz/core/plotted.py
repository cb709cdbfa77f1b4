"""The base of results that draw themselves in a notebook."""

import nlpviz


class Plotted:
    def _repr_html_(self) -> str:
        return nlpviz.to_html(self)
