"""A Hypothesis machine that holds losses, risks, Bayes predictors and ERM to the spec's terms."""

from __future__ import annotations

import contextlib
import functools
import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.model import Formula, LossSpec, Predicts, Risks
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Comparisons, Evidence
from pacverify.subject.code import Code, CodeError
from pacverify.subject.source import Source
from pacverify.support.intervals import Interval, decide
from pacverify.support.stateful import Found, explore

RUNS = 16
STEPS = 14
INPUTS = 3
MOST_HYPOTHESES = 4
_MOVES = ("add mass", "add mass", "remove a point", "add a hypothesis", "draw", "draw")


def _close(actual: Any, expected: Any) -> bool:
    """Exact numbers must be equal. Logarithms are compared to nine digits."""
    if isinstance(actual, float) or isinstance(expected, float):
        return math.isclose(actual, expected, rel_tol=1e-9, abs_tol=1e-12)
    return bool(actual == expected)


class Trial:
    """A joint distribution, a class and a sample, which grow move by move."""

    def __init__(
        self,
        risks: Risks,
        spec: LossSpec,
        code: Code,
        module: Any,
        rng: Random,
        tally: Counter[str],
    ) -> None:
        self._risks, self._spec, self._code, self._module, self._tally = (
            risks,
            spec,
            code,
            module,
            tally,
        )
        self._labels, axes = rng.choice([2, 3, 4]), rng.choice([1, 2])
        self._universe = Universe(dict(zip(spec.counted, (self._labels, axes), strict=True)))
        numbers = rng.sample(range(-8, 9), self._labels)
        self._values = tuple((Fraction(n, 2), Fraction(rng.randint(-2, 2)))[:axes] for n in numbers)
        self._names: list[Any] = (
            [False, True] if self._labels == 2 else ["a", "b", "c", "d"][: self._labels]
        )
        if spec.predicts is Predicts.VECTOR:
            self._names = [self._plain_vector(value) for value in self._values]
        self._loss = getattr(module, spec.code) if isinstance(spec.code, str) else self._users_loss
        self._spec_loss = functools.cache(self._loss_by_spec)
        self._weights = {(0, 0): 1}
        self._hypotheses = [self._hypothesis(rng)]
        self._sample: list[tuple[int, int]] = []
        self._learner: Any = None

    def _plain_vector(self, vector: tuple[Fraction, ...]) -> Any:
        return vector if len(vector) > 1 else vector[0]

    def _hypothesis(self, rng: Random) -> tuple[Concrete, ...]:
        def guess() -> Concrete:
            if self._spec.predicts is Predicts.LABEL:
                return rng.randrange(self._labels)
            if self._spec.predicts is Predicts.VECTOR:
                return tuple(Fraction(rng.randint(-8, 8), 2) for _ in self._values[0])
            eighths = Counter(rng.choices(range(self._labels), k=8))  # some label often gets none
            return tuple(Fraction(eighths[y], 8) for y in range(self._labels))

        return tuple(guess() for _ in range(INPUTS))

    def _for_code(self, guess: Concrete) -> Any:
        if self._spec.predicts is Predicts.LABEL:
            return self._names[guess]
        if self._spec.predicts is Predicts.VECTOR:
            return self._plain_vector(guess)
        return dict(zip(self._names, guess, strict=True))

    def _for_spec(self, prediction: Any) -> Concrete:
        if self._spec.predicts is Predicts.LABEL:
            return self._names.index(prediction)
        if self._spec.predicts is Predicts.VECTOR:
            return prediction if isinstance(prediction, tuple) else (prediction,)
        return tuple(prediction.get(name, 0) for name in self._names)

    def _value(self, formula: Formula, **given: Concrete) -> Any:
        values = formula.at(v=self._values, **given)
        return decide(
            formula.term,
            values,
            lambda n: float(n) if isinstance(n, Interval) else n,
            self._universe,
        )

    def _loss_by_spec(self, y: int, guess: Concrete) -> Any:
        try:
            return self._value(self._spec.loss, y=y, guess=guess)
        except UndefinedError:  # −ln 0
            return math.inf

    def _users_loss(self, label: Any, prediction: Any) -> Any:
        return self._spec_loss(self._names.index(label), self._for_spec(prediction))

    def move(self, move: str, rng: Random) -> None:
        point = rng.randrange(INPUTS), rng.randrange(self._labels)
        if move == "add mass":
            self._weights[point] = self._weights.get(point, 0) + rng.randint(1, 3)
        elif move == "remove a point" and sum(map(bool, self._weights.values())) > 1:
            self._weights[
                rng.choice([each for each, weight in self._weights.items() if weight])
            ] = 0
        elif move == "add a hypothesis":
            self._hypotheses = [*self._hypotheses, self._hypothesis(rng)][-MOST_HYPOTHESES:]
            self._learner = None
        whole = sum(self._weights.values())
        masses = {point: Fraction(weight, whole) for point, weight in self._weights.items()}
        law = self._call(
            "JointDistribution", {(x, self._names[y]): p for (x, y), p in masses.items()}
        )
        drawn = self._draw(law, rng) if move == "draw" else []
        self._sample += drawn
        self._check_risks(law, masses, drawn, rng)
        if self._spec.best:
            self._check_bayes(law, masses, *self._spec.best)

    def _call(self, name: str, *arguments: Any) -> Any:
        return self._code.call(name, getattr(self._module, name), *arguments)

    def _expect(self, what: str, actual: Any, expected: Any) -> None:
        self._tally["comparisons"] += 1
        self._tally["infinite"] += expected == math.inf
        if not _close(actual, expected):
            masses = {f"{x}, {self._names[y]}": weight for (x, y), weight in self._weights.items()}
            story = [
                f"weights of (input, label): {masses}",
                f"hypotheses: {[[self._for_code(guess) for guess in h] for h in self._hypotheses]}",
                f"sample: {[(x, self._names[y]) for x, y in self._sample]}",
                f"{what} is {actual}, and the spec says {expected}",
            ]
            raise Found({"story": story})

    def _draw(self, law: Any, rng: Random) -> list[tuple[int, int]]:
        def draw() -> list[tuple[int, int]]:
            pairs = [*zip(*law.sample(rng.randint(0, 3), rng.getrandbits(32)), strict=True)]
            pairs.append(law.oracle(rng.getrandbits(32))())
            return [(x, self._names.index(y)) for x, y in pairs]

        drawn = self._code.call("the sampler", draw)
        self._expect("whether each draw has any mass", all(map(self._weights.get, drawn)), True)
        return drawn

    def _check_risks(
        self,
        law: Any,
        masses: dict[tuple[int, int], Fraction],
        drawn: list[tuple[int, int]],
        rng: Random,
    ) -> None:
        points, count = list(masses), len(self._hypotheses)
        tables = [[self._for_code(guess) for guess in h] for h in self._hypotheses]
        losses = tuple(tuple(self._spec_loss(y, h[x]) for x, y in points) for h in self._hypotheses)
        sizes = dict(zip(self._risks.counted, (count, len(points)), strict=True))
        evaluator = Evaluator(Universe(sizes))
        given = {
            "D": tuple(enumerate(masses.values())),
            "H": (1 << count) - 1,
            "loss": losses,
            "S": tuple(map(points.index, self._sample)),
            "m": len(self._sample),
        }

        def spec(formula: Formula, **more: Concrete) -> Any:
            return evaluator.value(formula.term, formula.at(**given, **more))

        true = [spec(self._risks.risk, h=h) for h in range(count)]
        for h, table in enumerate(tables):
            self._expect(
                f"the risk of hypothesis {h}", self._call("risk", table, law, self._loss), true[h]
            )
        if not self._sample:
            return
        sample = self._columns(self._sample)
        empirical = [spec(self._risks.empirical_risk, h=h) for h in range(count)]
        for h, table in enumerate(tables):
            actual = self._call("empirical_risk", table, *sample, self._loss)
            self._expect(f"the empirical risk of hypothesis {h}", actual, empirical[h])
        gap = max(abs(a - b) for a, b in zip(true, empirical, strict=True))
        exact = not any(isinstance(each, float) for each in (*true, *empirical))
        # At the gap itself where that is exact, and on either side of it.
        edges = [gap, gap * Fraction(99, 100)] if exact else [Fraction(rng.randint(1, 300), 101)]
        for epsilon in edges:
            actual = self._call("is_representative", tables, *sample, law, epsilon, self._loss)
            self._expect(
                f"whether the sample is {epsilon}-representative",
                actual,
                spec(self._risks.representative, epsilon=epsilon),
            )
        choice = self._erm_choice(tables, drawn)
        if exact:
            first = next(h for h in range(count) if spec(self._risks.erm_may_choose, h=h))
            self._expect("ERM's choice", choice, first)
        else:
            self._expect("the empirical risk of ERM's choice", empirical[choice], min(empirical))

    def _columns(self, sample: list[tuple[int, int]]) -> tuple[list[int], list[Any]]:
        return [x for x, _ in sample], [self._names[y] for _, y in sample]

    def _erm_choice(self, tables: list[list[Any]], drawn: list[tuple[int, int]]) -> int:
        if self._learner is None:
            classes = None if self._labels == 2 else self._names
            self._learner, drawn = self._call("ERM", tables, self._loss, classes), self._sample
        if drawn:
            self._code.call("partial_fit", self._learner.partial_fit, *self._columns(drawn))
        return int(self._learner.choice_)

    def _check_bayes(
        self, law: Any, masses: dict[tuple[int, int], Fraction], is_best: Formula, least: Formula
    ) -> None:
        predictor, total = self._call("bayes_predictor", law, self._loss), 0
        for x in range(INPUTS):
            w = tuple(masses.get((x, y), 0) for y in range(self._labels))
            if any(w):
                guess = self._code.call("bayes_predictor", lambda x=x: self._for_spec(predictor[x]))
                self._expect(
                    f"whether {predictor[x]} is best at input {x}",
                    True,
                    self._value(is_best, w=w, guess=guess),
                )
                total += self._value(least, w=w, guess=guess)
        self._expect("the Bayes risk", self._call("bayes_risk", law, self._loss), total)


def conform(
    note: Callable[[float | str], None],
    risks: Risks,
    spec: LossSpec,
    source: Source,
    seed: int,
) -> Finding:
    """Run in a child process."""
    tally: Counter[str] = Counter()

    class GeneralModel(RuleBasedStateMachine):
        @initialize(entropy=st.integers(0, 2**32 - 1))
        def start(self, entropy: int) -> None:
            self.salt = f"{seed} {entropy}"
            self.trial = Trial(risks, spec, code, module, Random(self.salt), tally)

        @rule(move=st.sampled_from(_MOVES), entropy=st.integers(0, 2**32 - 1))
        def make_move(self, move: str, entropy: int) -> None:
            tally["moves"] += 1
            code.done = tally["moves"] / (RUNS * STEPS)
            self.trial.move(move, Random(f"{self.salt} {entropy}"))

    with contextlib.closing(Code(source, note)) as code:
        try:
            module = code.load()
            explore(GeneralModel, runs=RUNS, steps=STEPS, seed_=seed)
        except Found as found:
            assert isinstance(found.find, dict)
            return Finding(Verdict.REFUTED, counterexample=found.find)
        except CodeError as error:
            return error.finding()
    return Finding(
        Verdict.TESTED if tally["comparisons"] else Verdict.UNKNOWN,
        evidence=Evidence.of(
            Comparisons(tally["moves"], tally["comparisons"], tally["infinite"], seed)
        ),
    )
