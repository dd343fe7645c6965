"""A learner's weights over one run."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from pacverify.report.plane import briefly
from pacverify.report.plot import LARGEST, STYLES, whole_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LINES = 6
_MOST_STEPS = 200


@dataclass(frozen=True)
class Weights:
    names: Sequence[str]
    after: Sequence[Sequence[Fraction]]  # each number of examples, from none

    @property
    def can_be_drawn(self) -> bool:
        return bool(self.after[0]) and all(abs(w) < LARGEST for row in self.after for w in row)

    @property
    def _shown(self) -> list[int]:
        """The weights that move the most."""
        reach = [max(column) - min(column) for column in zip(*self.after, strict=True)]
        return sorted(sorted(range(len(reach)), key=lambda at: -reach[at])[:_MOST_LINES])

    @property
    def _times(self) -> range:
        return range(len(self.after))[-_MOST_STEPS - 1 :]

    @property
    def caption(self) -> str:
        said = "The spec's weights after each example."
        if (count := len(self.after[0])) > _MOST_LINES:
            said += f" Of {count:,}, these {_MOST_LINES} move the most."
        return said + f" Only the last {_MOST_STEPS} examples are shown." * bool(self._times[0])

    def table(self) -> list[list[str]]:
        shown = self._shown
        rows = ([str(m), *(briefly(self.after[m][at]) for at in shown)] for m in self._times)
        return [["examples", *(self.names[at] for at in shown)], *rows]

    def draw(self, axes: Axes) -> None:
        looks = zip(itertools.cycle(STYLES), itertools.cycle("osD^vx"), strict=False)
        for at, ((colour, dashes), marker) in zip(self._shown, looks, strict=False):
            weights = [float(self.after[m][at]) for m in self._times]
            style = {"color": colour, "ls": dashes, "marker": marker, "mfc": "none"}
            axes.plot(self._times, weights, label=self.names[at], **style)
        axes.set(xlabel="examples seen", ylabel="weight")
        whole_ticks(axes)
