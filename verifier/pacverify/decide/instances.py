"""The failure probability of a spec on one instance."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pacspec.catalogue import erm
from pacspec.core.errors import NotComputableError
from pacspec.evaluate.parameters import UnfitError
from pacspec.learning.learner import machine_of
from pacspec.learning.machine import Machine
from pacverify.errors import InputError
from pacverify.measure import instance_file
from pacverify.measure.failure import Failure
from pacverify.prove.prover import Prover
from pacverify.results import Finding, Progress, Verdict
from pacverify.results.evidence import Computed, Evidence, Json, Trials


def parameters_for(instance: object, given: Mapping[str, object] | None) -> Mapping[str, object]:
    """An instance may have values for them, which those of the call overrule."""
    stored = instance.get("parameters", {}) if isinstance(instance, Mapping) else {}
    if not isinstance(stored, Mapping):
        raise InputError("parameters must be an object with a value for each name.")
    return {**stored, **given} if isinstance(given, Mapping) else given or stored


def whose_answer(machine: Machine) -> str:
    algorithm = machine.algorithm
    which = "worst" if algorithm.may_have_no_answer else "first"
    among = "candidates" if algorithm.candidates else "answers"
    return f"if the {which} of its {among} counts" * (algorithm.read is None)


def read_instance(
    data: Any, machine: Machine, prover: Prover, epsilon: Fraction, file: object = None
) -> tuple[Failure, Json]:

    try:
        is_erm_table = machine is machine_of(erm.erm) and instance_file.is_table(data)
        if is_erm_table and not instance_file.is_binary(data):
            machine = machine_of(erm.any_loss_erm)
        instance = instance_file.read(data, machine, prover.structure(machine))
    except (InputError, UnfitError) as error:
        raise InputError(f"{file}: {error}" if file else str(error)) from None
    return Failure(instance, epsilon), {**_as_json(data), **instance.spec.parameters_json()}


def _as_json(data: Any) -> Any:
    """Exact numbers that JSON has no form for become text."""
    if isinstance(data, Mapping):
        return {key: _as_json(value) for key, value in data.items()}
    if isinstance(data, list | tuple | set | frozenset):
        return [each if type(each) is int else _as_json(each) for each in data]
    return data if data is None or isinstance(data, int | str) else str(data)


def measured(
    failure: Failure, m: int, delta: Fraction | None, seed: int, progress: Progress | None
) -> Finding:

    try:
        chance, method = failure.at(m, progress)
        verdict, evidence = Verdict.EXACT, Evidence.of(Computed(method))
        told = f"the failure probability is {chance}, by the {method}"
    except NotComputableError:
        from pacverify.measure import binomial
        from pacverify.measure.simulation import simulate

        failed, runs = simulate(failure, m, seed, progress)
        chance, verdict = binomial.interval(failed, runs), Verdict.TESTED
        trials = Trials(runs, failed, float(binomial.FALSE_ALARM), seed)
        evidence = Evidence.of(Computed("simulation"), trials)
        told = f"{failed:,} of {runs:,} simulated runs failed, so the probability is {chance}"
    finding = Finding(verdict, told, evidence=evidence, failure=chance.to_json())
    if delta is None or (exceeds := chance.exceeds(delta)) is False:
        return finding
    if exceeds is None:
        return replace(finding, verdict=Verdict.UNKNOWN, reason=f"{told}, and δ lies in between")
    counterexample = {"samples": m, "story": [f"{told}: more than δ"]}
    return replace(finding, verdict=Verdict.REFUTED, reason="", counterexample=counterexample)
