"""Answers SMT-LIB queries. It runs in a child process, because Z3's own limits are soft."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import z3

Model = dict[str, bool | int | Fraction]

_context: tuple[str, z3.Context] | None = None


def solve(
    note: Callable[[object], None], job: str, script: str, read: Sequence[str], work: int, seed: int
) -> tuple[str, Model]:
    """The status is "unsat", "sat" or "unknown". The model has those of `read` that it sets."""
    global _context
    # Earlier queries change Z3's later answers, so each job starts afresh. That costs too much to
    # do for each query.
    if _context is None or _context[0] != job:
        _context = job, z3.Context()
    solver = z3.SimpleSolver(ctx=_context[1])
    solver.set(rlimit=work, random_seed=seed)
    solver.from_string(script)
    status = solver.check()
    if status == z3.unsat:
        return "unsat", {}
    if status != z3.sat:
        return "unknown", {}
    model, wanted = solver.model(), set(read)
    return "sat", {d.name(): _value(model[d]) for d in model.decls() if d.name() in wanted}


def _value(value: z3.ExprRef) -> bool | int | Fraction:
    if z3.is_bool(value):
        return bool(z3.is_true(value))
    if z3.is_int_value(value):
        return int(value.as_long())
    if z3.is_algebraic_value(value):  # the replay will show whether the approximation serves
        value = value.approx(20)
    return Fraction(value.numerator_as_long(), value.denominator_as_long())
