"""The failure probability against the number of examples."""

from __future__ import annotations

import io
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

# Okabe and Ito's colours, and a dash pattern for each, so that neither is needed alone.
_STYLES = [
    ("#0072B2", "--"),
    ("#D55E00", "-."),
    ("#CC79A7", ":"),
    ("#009E73", (0, (6, 2, 1, 2, 1, 2))),
]


@dataclass(frozen=True)
class Curves:
    title: str
    samples: Sequence[int]
    exact: Sequence[float]  # for as many of the samples as were in reach
    bounds: Mapping[str, Sequence[float]]
    delta: float | None


def plot(curves: Curves) -> Markup:
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(
        {"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False, "font.size": 11}
    ):
        figure = Figure(figsize=(5.6, 4), layout="constrained")
        axes = figure.add_subplot(
            xlabel="examples, m", ylabel="probability of failure", yscale="log"
        )
        axes.plot(curves.samples[: len(curves.exact)], curves.exact, "k", lw=2.5, label="exact")
        for (name, tail), (colour, dashes) in zip(curves.bounds.items(), itertools.cycle(_STYLES)):
            axes.plot(curves.samples, tail, color=colour, ls=dashes, label=f"{name} bound")
        if curves.delta:
            axes.axhline(curves.delta, color="#666", lw=1, label=f"δ = {curves.delta:g}")
        axes.set(xlim=(0, max(curves.samples)), ylim=((curves.delta or 0.01) / 200, 1.5))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=10)
        written = io.StringIO()
        figure.savefig(
            written, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
        )
    svg = written.getvalue()
    return Markup(re.sub("<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL))
