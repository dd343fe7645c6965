"""`pacverify audit`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from pacverify.api.outputs import Outputs
from pacverify.errors import InputError
from pacverify.kernel.solver import Budget, Solver
from pacverify.results import Finding, Progress, Report, Result, Verdict
from pacverify.subject.limits import CALL_SECONDS, MEGABYTES, Limits, require_limits
from pacverify.support.files import FileName, read_json, write_text
from pacverify.support.loading import file_in
from pacverify.support.typed_numbers import MOST_SAMPLES, Typed, plainly, share, whole

if TYPE_CHECKING:
    from pacspec.learning.learner import AnyLearner


def audit(
    learner: str | AnyLearner,
    *,
    epsilon: Typed,
    samples: Typed,
    delta: Typed | None = None,
    instance: FileName | Mapping[str, Any] | None = None,
    vertices: Typed | None = None,
    class_size: Typed | None = None,
    size: Typed | Mapping[str, Typed] | None = None,
    parameters: Mapping[str, object] | None = None,
    code: str | Callable[..., Any] | None = None,
    runs: int | None = None,
    output: FileName | None = None,
    html: FileName | None = None,
    jobs: int = 1,
    seed: int = 0,
    timeout: float = CALL_SECONDS,
    memory: int = MEGABYTES,
    progress: Progress | None = None,
) -> Report:
    """The failure probability on an `instance`, or an attack on a sample size at a given size.

    With `code`, real code is measured in place of the spec. `output` is a file for the instance.
    Raises `InputError` if the call or the instance is wrong.
    """
    outputs, inputs = Outputs("audit", html=html), [file_in(learner), file_in(code), instance]
    with outputs.guarding(inputs, {"output": output}), contextlib.ExitStack() as stack:
        require_limits(seed, timeout, jobs)
        e, m = share(epsilon, "epsilon"), whole(samples, "samples", 0, MOST_SAMPLES)
        d = None if delta is None else share(delta, "delta")
        runs = None if runs is None else whole(runs, "runs", 1, 1_000_000)
        limits = Limits.typed(timeout, memory)
        has_size = not (vertices is None and class_size is None and size is None)
        if instance is not None and has_size:
            raise InputError(_EITHER)
        solver = stack.enter_context(Solver(Budget(), seed))
        solver.start()  # Z3 loads in its own process while the specs load in this one

        from pacspec.core.errors import NotComputableError
        from pacspec.evaluate.evaluator import UndefinedError
        from pacspec.lang.in_full import in_full
        from pacverify.decide import instances, specs
        from pacverify.measure import instance_file
        from pacverify.prove.prover import Prover

        with specs.room_for_deep_terms():
            spec, prover = specs.spec_named(learner), Prover(solver)
            if instance is None and spec.machine.sorts and not has_size:
                raise InputError(_EITHER)
            if instance is None and d is None and code is None:
                raise InputError(
                    "delta: an attack needs --delta, the failure probability that is claimed."
                )
            stored = instance if isinstance(instance, Mapping | None) else read_json(instance)
            machine, data, failure = (
                spec.at(instances.parameters_for(stored, parameters)),
                None,
                None,
            )
            claim = f"{machine.name} at ε = {plainly(e)}, after {m:,} examples"
            promise = f"fails with probability at most δ = {plainly(d)}" if d else ""
            findings: dict[str, tuple[str, Finding]] = {}
            try:
                if instance is not None:
                    failure, data = instances.read_instance(
                        stored, machine, prover, e, None if stored is instance else instance
                    )
                    if code is None:
                        finding = instances.measured(failure, m, d, seed, progress)
                        first = instances.whose_answer(machine)
                        said = filter(None, [f"{claim} of this instance", promise, first])
                        findings["failure"] = ", ".join(said), finding
                else:
                    from pacverify.decide.guarantees import universe_for
                    from pacverify.decide.sample_sizes import Judge

                    universe = universe_for(machine, vertices, class_size, size)
                    judge = Judge(prover, machine, spec.claims())
                    if code is None and d:
                        if nothing := prover.vacuity_at(machine, universe):
                            finding = Finding(Verdict.VACUOUS, nothing)
                        else:
                            finding = judge.decide(universe, e, d, m, (seed, progress))
                        setting = "for any distribution"
                        setting += f" ({_brief(universe.sizes)})" if universe.sizes else ""
                        findings["sample_size"] = f"{claim}, {promise}, {setting}", finding
                        data = finding.instance
                    elif failure := judge.attack(universe, e, d or Fraction(1, 2)).hard:
                        data = instance_file.written(failure.instance)
                if code is not None:
                    from pacverify.decide.code_audit import audited

                    findings = audited(failure, code, e, m, d, runs, jobs, seed, limits, progress)
            except (UndefinedError, NotComputableError) as error:
                findings = {
                    "failure": (claim, Finding(Verdict.UNKNOWN, f"it cannot be run: {error}"))
                }
            if output is not None and data is not None:
                write_text(output, instance_file.as_text(data))
            fine_print = machine.fine_print()
            for name, (claimed, finding) in findings.items():
                statement = in_full((claimed, None), *fine_print)
                finding = replace(finding, instance=data, failure=finding.failure or _ANYTHING)
                result = Result.of(finding, f"{machine.name}.{name}", statement, statement, "")
                result = replace(result, fine_print=in_full(*fine_print))
                outputs.add_about_spec(result.id, result, machine)
            if not html or any(each.verdict is Verdict.VACUOUS for _, each in findings.values()):
                return outputs.report(prover=prover)

            from pacverify.api.plotted import Question

            which = "this instance" if instance is not None else "the hardest distribution found"
            with contextlib.suppress(InputError, UndefinedError, NotComputableError):
                if data and not failure:
                    failure = instances.read_instance(data, machine, prover, e)[0]
                elif instance is None and not failure:  # a theorem settled it, with no attack
                    failure = judge.attack(universe, e, d or Fraction(1, 2)).hard
            if instance is not None:
                if failure is None:
                    return outputs.report(prover=prover)
                machine, universe = failure.instance.spec.machine, failure.instance.spec.universe
            asked = Question(machine, universe, e, d, m, failure, which, spec.claims())
            return outputs.report(prover=prover, asked=asked)


_EITHER = "give either --instance, or a size: --vertices, --class-size or --size."
_ANYTHING = {"exact": None, "low": 0.0, "high": 1.0}


def _brief(sizes: Mapping[str, int]) -> str:
    return ", ".join(
        f"{name}: {n}" if n < 10**18 else f"{name}: up to 2^{(n - 1).bit_length()}"
        for name, n in sizes.items()
    )
