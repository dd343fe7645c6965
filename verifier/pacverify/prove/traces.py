"""Concrete runs of a learner: counterexamples, and states that break an induction."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, apply, conjoin, make, sorts_of, substitute, successor, variable
from pacspec.evaluate.describe import sizes_json, to_json, to_text
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.read import from_json
from pacspec.evaluate.universe import Universe, universes
from pacspec.lang.show import given_names, letter, show, unused
from pacspec.learning.runs import RunClaim
from pacverify.kernel.instances import negation
from pacverify.prove.search import MOST_STEPS, Place, Search, Witness, holds, metered, tidied
from pacverify.prove.witnesses import read_witness
from pacverify.results.evidence import Json

MOST_ELEMENTS = 6
MOST_UNIVERSES = 25
STEPS = range(9)
# Long runs are tried only where nothing short was found, and only in the smallest universes.
LONG_STEPS = (*range(9, 17), 32, 64, 128, 256)


def universes_of(claim: RunClaim, least_elements: int = 0) -> list[Universe]:
    sorts = [*claim.machine.sorts, *sorts_of(claim.statement.formula)]
    most = MOST_ELEMENTS if len(set(sorts)) <= 3 else 2
    return universes(sorts, most, least_elements)[:MOST_UNIVERSES]


def places(claim: RunClaim, among: Iterable[Universe], steps: Sequence[int]) -> Iterator[Place]:
    """Runs in order of size, and then of length."""
    for universe, count in itertools.product(among, steps):
        run, shown = claim.machine.run, count + claim.of_a_step
        # The empty run exists even where no example does.
        yield Place(universe, shown, {run.length: count} | ({} if shown else {run.examples: ()}))


def counterexample(
    search: Search, claim: RunClaim, among: Sequence[Universe], steps: Sequence[int]
) -> Json | None:
    statement = claim.statement
    extra, broken = negation(statement.formula)
    variables = [*statement.parameters, *extra]
    witness = search.find(variables, broken, places(claim, among, steps))
    if witness is None:
        return None
    length = claim.machine.run.length
    found = witness.values[length]
    skipped = range(max((count + 1 for count in steps if count < found), default=found), found)
    witness = search.find(variables, broken, places(claim, [witness.universe], skipped)) or witness
    witness = witness if search.complete else _shortened(claim, witness, broken)
    witness = tidied(witness, broken, keep=[length])
    try:
        return _told(claim, witness, extra)
    except (UndefinedError, NotComputableError) as error:
        # The claim is false of this run, whatever the parts of the learner that it ignores do.
        values = {
            v.payload: to_json(witness.universe, v.type, witness.values[v]) for v in variables
        }
        story = [*_named_values(witness, variables), f"this is false: {show(claim.body)}"]
        story.append(f"the learner itself cannot be run here: {error}")
        return {**witness.universe.sizes, "values": values, "story": story}


def _shortened(claim: RunClaim, witness: Witness, broken: Term) -> Witness:
    """Without the steps that it can do without."""
    run, values = claim.machine.run, witness.values
    sequences = [each for each in (run.examples, run.labels) if each in values]
    for at in reversed(range(values[run.length])):
        rest = {each: (*values[each][:at], *values[each][at + 1 :]) for each in sequences}
        shorter = {**values, **rest, run.length: values[run.length] - 1}
        if holds(broken, witness.universe, shorter):
            return _shortened(claim, Witness(witness.universe, shorter), broken)
    return witness


def replayed(claim: RunClaim, saved: Json) -> Json | None:
    """A counterexample that `counterexample` once gave, if it is still one."""
    run, steps = claim.machine.run, saved["steps"]
    extra, broken = negation(claim.statement.formula)
    named = {**saved.get("parameters", {}), run.target.payload: saved["target"]}
    read = read_witness([run.target, *claim.machine.problem.parameters], broken, saved, named)
    universe = read.universe
    values = {
        **read.values,
        **{v: from_json(universe, v.type, saved["values"][v.payload]) for v in extra},
        run.examples: tuple(
            from_json(universe, claim.machine.problem.example, s["example"]) for s in steps
        ),
        run.labels: tuple(bool(step["label"]) for step in steps),
        run.length: len(steps) - claim.of_a_step,
    }
    return (
        _told(claim, Witness(universe, values), extra) if holds(broken, universe, values) else None
    )


def _learner_in(claim: RunClaim, witness: Witness) -> Executable:
    parameters = {each: witness.values[each] for each in claim.machine.problem.parameters}
    return Executable(claim.machine, witness.universe, Meter(MOST_STEPS), parameters)


def _told(claim: RunClaim, witness: Witness, extra: Sequence[Term]) -> Json:
    machine, run, universe = claim.machine, claim.machine.run, witness.universe
    learner = _learner_in(claim, witness)
    target, memory = witness.values[run.target], learner.start
    story = [learner.setting_text(target)]
    story += [f"start with {learner.memory_text(memory)}"] * bool(machine.algorithm.fold)
    steps = []
    for x, y in _examples(claim, witness, learner):
        story.append(learner.step_text(target, memory, x, y))
        memory = learner.update(memory, x, y)
        steps.append({
            "example": to_json(universe, machine.problem.example, x),
            "label": y,
            "memory": to_json(universe, machine.algorithm.memory, memory),
        })  # fmt: skip
    state = [learner.memory_text(memory)] if steps and machine.algorithm.fold else []
    if machine.algorithm.read and state and machine.run.memory.payload != "h":
        state.append(f"h = {learner.answer_text(learner.rule(memory))}")
    taken, rest = {*given_names(claim.body), *(v.payload for v in learner.parameters)}, claim.body
    taken |= {run.target.payload, *(track.memory.payload for track in claim.tracks)}
    for each in extra:
        taken.add(name := unused(each.payload, taken))
        state.append(f"{name} = {to_text(universe, each.type, witness.values[each])}")
        rest = apply(rest.args[0], variable(name, each.type)) if rest.op is Op.FORALL else rest
    if claim.beside:
        state += _other_learners(claim, witness)
    story.append(
        (f"now {', '.join(state)}, and " if state else "") + f"this is false: {show(rest)}"
    )
    return {
        **sizes_json(universe, machine.sorts),
        **learner.parameters_json(),
        "target": to_json(universe, machine.problem.concept, target),
        "start": to_json(universe, machine.algorithm.memory, learner.start),
        "steps": steps,
        "values": {v.payload: to_json(universe, v.type, witness.values[v]) for v in extra},
        "story": story,
    }


def _other_learners(claim: RunClaim, witness: Witness) -> list[str]:
    evaluator, length = metered(witness.universe), claim.machine.run.length
    values = {t.memory: evaluator.value(t.after(length), witness.values) for t in claim.beside}
    return _named_values(Witness(witness.universe, values), list(values))


def _named_values(witness: Witness, variables: Sequence[Term]) -> list[str]:
    return [
        f"{letter(each.payload)} = {to_text(witness.universe, each.type, witness.values[each])}"
        for each in variables
    ]


def _examples(claim: RunClaim, witness: Witness, learner: Executable) -> list[Example]:
    run = claim.machine.run
    examples = witness.values[run.examples]
    if claim.machine.problem.noisy:
        return list(zip(examples, witness.values[run.labels], strict=True))
    return [(x, learner.label(witness.values[run.target], x)) for x in examples]


def breaking_step(search: Search, claim: RunClaim) -> Json | None:
    """A state, perhaps unreachable, that satisfies the claim and its lemmas and then fails it."""
    run = claim.machine.run
    m = run.length
    if claim.machine.algorithm.fold is None:  # its state is its sample, and so is reachable
        return None
    assumed = [lemma.body for lemma in claim.using if isinstance(lemma, RunClaim)]
    goal = claim.body
    if not claim.of_a_step:
        assumed.append(claim.body)
        stepped = {t.memory: apply(t.step, t.memory, m) for t in claim.tracks}
        goal = substitute(claim.body, {**stepped, m: successor(m)})
    memories = [track.memory for track in claim.tracks]
    variables = [*run.parameters, *memories]
    assumed = [formula for formula in assumed if formula.free <= {*variables}]
    extra, broken = negation(
        make(Op.IMPLIES, conjoin([*run.premises(successor(m)), *assumed]), goal)
    )
    where = (Place(u, count + 1, {m: count}) for u in universes_of(claim) for count in range(3))
    witness = search.find([*variables, *extra], broken, where)
    if witness is None:
        return None
    witness = tidied(witness, broken, keep=[m])
    machine, universe = claim.machine, witness.universe
    learner = _learner_in(claim, witness)
    target, memory = witness.values[run.target], witness.values[run.memory]
    *seen, (x, y) = _examples(claim, witness, learner)
    state = ", ".join(
        [learner.memory_text(memory), *_named_values(witness, [*memories[1:], *extra])]
    )
    return {
        **universe.sizes,
        **learner.parameters_json(),
        "target": to_json(universe, machine.problem.concept, target),
        "memory": to_json(universe, machine.algorithm.memory, memory),
        "example": to_json(universe, machine.problem.example, x),
        "label": y,
        "story": [
            learner.setting_text(target),
            *(f"already seen: {learner.example_text(*each)}" for each in seen),
            f"suppose {state}" + ", before any example" * (not seen and m in claim.body.free),
            f"{learner.step_text(target, memory, x, y)}, which breaks the claim",
        ],
    }
