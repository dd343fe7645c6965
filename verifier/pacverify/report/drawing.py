"""Pictures, as shapes for the page's template."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pacverify.report.weights import Weights

SIDE = 120
MOST_FRAMES = 12


class Shape(NamedTuple):
    """An SVG element. None has an id, since a page shows many pictures and hides some."""

    tag: str
    style: str  # its classes in page.css
    attributes: Mapping[str, object]
    text: str = ""


def shape(tag: str, style: str, text: str = "", **attributes: float | str) -> Shape:
    rounded = {
        name.replace("_", "-"): round(value, 1) if isinstance(value, float) else value
        for name, value in attributes.items()
    }
    return Shape(tag, style, rounded, text)


@dataclass(frozen=True)
class Drawing:
    caption: str
    description: str  # for a reader who cannot see it
    shapes: Sequence[Shape]
    width: float = SIDE
    height: float = SIDE
    style: str = "graph"


class Frame(NamedTuple):
    """One moment of a run: a row of drawings for each learner."""

    title: str
    rows: Sequence[tuple[str, Sequence[Drawing]]]


class Film(NamedTuple):
    """All that is drawn of one run."""

    frames: Sequence[Frame] = ()
    notes: Sequence[str] = ()  # how to read it, and what it leaves out
    weights: Weights | None = None


def left_out(steps: int, frames: int) -> list[str]:
    """A long run is drawn from its end, where the fault is."""
    if frames <= MOST_FRAMES:
        return []
    return [
        f"The run has {steps:,} examples, and only its last {MOST_FRAMES} moments are drawn. "
        "--json has every step."
    ]
