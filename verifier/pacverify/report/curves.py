"""The plot of failure probability against the number of examples."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from pacverify.report.plot import STYLES, whole_ticks
from pacverify.report.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SPEC = "the spec"
_LEAST_DEPTH, _MOST_DEPTH = 2, 12  # powers of ten below δ
_TOP = 0.15
_LEAST_TOLD = -300  # below it, only upper limits are worked out


class Curve(NamedTuple):
    """Probabilities are kept as their logarithms, to base ten: some are too small for a float."""

    name: str
    logs: Sequence[float]  # for as many of the samples as were in reach
    crossing: int | None  # where it falls to δ


class Measurement(NamedTuple):
    name: str
    samples: int
    low: float
    high: float


def power_of_ten(log: float) -> str:
    if math.isinf(log):
        return "0" if log < 0 else "none"
    return f"{10**log:.3g}" if log > _LEAST_TOLD else f"≤ 1e{_LEAST_TOLD}"


@dataclass(frozen=True)
class Curves:
    about: Sequence[str]  # sentences
    samples: Sequence[int]
    curves: Sequence[Curve]
    delta: float | None  # its logarithm
    audited: int | None
    measurements: Sequence[Measurement] = ()
    is_geometric: bool = False  # the samples are spaced so

    @property
    def _floor(self) -> float:
        """Low enough for δ, for the audited point if it is near, and for a low curve."""
        level = -1.3 if self.delta is None else self.delta
        lowest = level - _LEAST_DEPTH
        for curve in self.curves:
            logs = dict(zip(self.samples, curve.logs, strict=False))
            if curve.name == SPEC and (at_m := logs.get(self.audited or 0, -math.inf)) > -math.inf:
                lowest = min(lowest, max(at_m - 0.5, level - _MOST_DEPTH))
            if -math.inf < (highest := max(curve.logs, default=0)) < lowest + 1:
                lowest = max(highest - 2, level - _MOST_DEPTH)
        return math.floor(lowest)

    def _stays(self, curve: Curve) -> bool:
        """A bound goes off the plot, unless it would then not be seen at all."""
        return curve.name == SPEC or max(curve.logs) < self._floor

    @property
    def caption(self) -> str:
        floor = self._floor
        is_clipped = any(min(each.logs) < floor for each in self.curves if self._stays(each))
        said = [*self.about]
        said += ["A dot, with its m, is where a curve falls to δ."] * any(
            each.crossing is not None for each in self.curves
        )
        said += [
            f"What runs along the bottom is below {power_of_ten(floor)}, or is 0."
        ] * is_clipped
        return " ".join(said + ["The m axis is logarithmic."] * self.is_geometric)

    def summary(self) -> list[list[str]]:
        """For each curve, the numbers that the plot marks."""
        rows = [["curve", "falls to δ at m"]]
        rows += (
            [c.name, "not in reach" if c.crossing is None else f"{c.crossing:,}"]
            for c in self.curves
        )
        if self.audited is not None:
            at_m = self.table()[1 + self.samples.index(self.audited)]
            at_m[0] = f"at m = {self.audited:,}"
            rows = [[*row, cell] for row, cell in zip(rows, at_m, strict=True)]
        return [row[:1] + row[1 + (self.delta is None) :] for row in rows]

    def table(self) -> list[list[str]]:
        columns = [[each.name, *map(power_of_ten, each.logs)] for each in self.curves]
        counts = ["m", *(f"{m:,}" for m in self.samples)]
        return [[*row] for row in itertools.zip_longest(counts, *columns, fillvalue="")]

    def draw(self, axes: Axes) -> None:
        from matplotlib.ticker import MaxNLocator

        floor, last = self._floor, self.samples[-1]
        axes.set(xlabel="examples, m", ylabel="probability of failure")
        if self.is_geometric:
            axes.set_xscale("symlog", linthresh=1, linscale=0.3)
            step = 1 + int(math.log10(last)) // 5
            axes.set_xticks([0, *(10**p for p in range(step, 1 + int(math.log10(last)), step))])
            axes.xaxis.set_major_formatter(lambda m, _: f"{m:,.0f}" if m < 1e5 else f"{m:.0e}")
        else:
            whole_ticks(axes)
        axes.set(xlim=(0, last), ylim=(floor * 1.02, max(_TOP, -floor / 40)))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_formatter(lambda log, _: power_of_ten(log))
        crossings = []
        for at, (curve, (colour, dashes)) in enumerate(
            zip(self.curves, self._styles(), strict=True)
        ):
            is_spec = curve.name == SPEC
            lowest = floor if self._stays(curve) else -math.inf
            logs = [max(lowest, min(log, 9)) for log in curve.logs]
            label = "the spec, exactly" if is_spec else printable(curve.name)[-40:]
            style: dict[str, Any] = {"color": colour, "ls": dashes, "lw": 2.5 if is_spec else 1.5}
            axes.plot(self.samples[: len(logs)], logs, label=label, gid=f"curve{at}", **style)
            if curve.crossing is not None and curve.crossing <= last:
                crossings.append((curve.crossing, colour))
        self._mark(axes, crossings, floor)

    def _styles(self) -> Iterator[tuple[str, object]]:
        others = itertools.cycle(STYLES)
        return (("k", "-") if each.name == SPEC else next(others) for each in self.curves)

    def _mark(self, axes: Axes, crossings: Sequence[tuple[int, str]], floor: float) -> None:
        if self.delta is not None:
            axes.axhline(self.delta, color="#666", lw=1, label=f"δ = {power_of_ten(self.delta)}")
            behind = {"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.9}
            # Each number has a height of its own, since crossings are often close together.
            way = -1 if self.delta > floor / 2 else 1
            for rank, (m, colour) in enumerate(sorted(dict(reversed(crossings)).items())):
                axes.plot([m], [self.delta], "o", color=colour, ms=6, clip_on=False)
                share, _ = (axes.transScale + axes.transLimits).transform((m, 0))
                axes.annotate(
                    f"{m:,}",
                    (m, self.delta),
                    (34 if share < 0.7 else -24, way * (12 + 14 * rank)),
                    textcoords="offset points",
                    ha="center",
                    va="center",
                    bbox=behind,
                    arrowprops={"arrowstyle": "-", "color": colour, "lw": 0.8},
                )
        if self.audited is not None:
            label = f"audited: m = {self.audited:,}"
            axes.axvline(self.audited, color="#666", lw=1, ls=":", label=label, clip_on=False)
        for each, marker in zip(self.measurements, itertools.cycle("sD"), strict=False):
            ends = [max(floor, math.log10(end) if end else floor) for end in (each.low, each.high)]
            style: dict[str, Any] = {"color": "#a33b00", "marker": marker, "ms": 4, "lw": 2}
            axes.plot([each.samples] * 2, ends, label=f"{each.name}, m = {each.samples:,}", **style)
