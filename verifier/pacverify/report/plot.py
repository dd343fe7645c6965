"""Plots, as SVG for a page."""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LARGEST = 1e300  # the length of an axis must be a float too
# Okabe and Ito's colours, and a dash pattern for each, so that neither is needed alone.
STYLES: list[tuple[str, Any]] = [
    ("#0072B2", "--"),
    ("#D55E00", "-."),
    ("#CC79A7", ":"),
    ("#009E73", (0, (6, 2, 1, 2, 1, 2))),
    ("#E69F00", (0, (8, 3))),
    ("#56B4E9", (0, (2, 2))),
]
_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False}
_LONGEST_BESIDE = 8  # letters, of labels that stand side by side


def plot(draw: Callable[[Axes], None], number: int = 0) -> Markup:
    """`number` tells it from an equal plot on the same page."""
    import warnings

    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser sets the text, in its own fonts
        figure, written = Figure(layout="constrained"), io.StringIO()
        axes = figure.add_subplot()
        draw(axes)
        axes.spines[["top", "right"]].set_visible(False)
        labels = axes.get_legend_handles_labels()[1]
        columns = 3 if max(map(len, labels), default=0) <= _LONGEST_BESIDE else 1
        figure.set_size_inches(4.4, 3.2 + 0.21 * -(-len(labels) // columns))
        figure.legend(loc="outside upper center", ncols=columns, frameon=False, handlelength=3)
        unwanted = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(written, format="svg", metadata=unwanted)
    svg = written.getvalue()
    svg = re.sub("<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    # Plots share ids, and a shape in a hidden one cannot be used by another.
    own = f"p{zlib.crc32(svg.encode()):x}-{number}-"
    in_a_tag = re.compile(r'( id="|href="#|url\(#)')
    return Markup(re.sub("<[^>]*>", lambda tag: in_a_tag.sub(rf"\g<1>{own}", tag[0]), svg))


def whole_ticks(axes: Axes) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
