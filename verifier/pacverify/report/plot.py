"""Plots, as SVG for a page."""

from __future__ import annotations

import io
import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pacverify.report.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, and a dash pattern for each, so that neither is needed alone.
_STYLES = [("#0072B2", "--"), ("#D55E00", "-."), ("#CC79A7", ":"), ("#009E73", (0, (6, 2, 1, 2)))]
_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False}


@dataclass(frozen=True)
class Curves:
    """The failure probability against the number of examples."""

    title: str
    samples: Sequence[int]
    exact: Sequence[float]  # for as many of the samples as were in reach
    bounds: Mapping[str, Sequence[float]]
    delta: float | None

    def draw(self, axes: Axes) -> None:
        axes.set(xlabel="examples, m", ylabel="probability of failure", yscale="log")
        axes.plot(self.samples[: len(self.exact)], self.exact, "k", lw=2.5, label="exact")
        for (name, tail), (colour, dashes) in zip(self.bounds.items(), itertools.cycle(_STYLES)):
            axes.plot(self.samples, tail, color=colour, ls=dashes, label=printable(f"{name} bound"))
        if self.delta:
            axes.axhline(self.delta, color="#666", lw=1, label=f"δ = {self.delta:g}")
        axes.set(xlim=(0, max(self.samples)), ylim=((self.delta or 0.01) / 200, 1.5))
        axes.yaxis.set_major_formatter("{x:g}")


def plot(draw: Callable[[Axes], None]) -> Markup:
    import warnings

    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser sets the text, in its own fonts
        figure, written = Figure(figsize=(4.4, 3.7), layout="constrained"), io.StringIO()
        axes = figure.add_subplot()
        draw(axes)
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
        unwanted = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(written, format="svg", metadata=unwanted)
    svg = written.getvalue()
    return Markup(re.sub("<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL))
