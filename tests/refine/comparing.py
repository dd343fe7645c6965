"""Translate a program once, for every size, and compare that with CPython on some inputs."""

import copy
import dataclasses
import linecache
import warnings
from random import Random

import numpy as np

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import FALSE
from pacspec.core.types import BOOL, INT, MapType
from pacverify.kernel.solver import Status
from pacverify.prove.vacuity import satisfiable
from pacverify.symbolic import arrays, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.objects import Objects
from pacverify.symbolic.statements import Translator
from pacverify.symbolic.values import INPUT, RefusedError, literal, scalar, window

_SHARE = 0.05


def loaded(text):
    file, names = f"program {hash(text)}", {}
    linecache.cache[file] = 0, None, text.splitlines(keepends=True), file
    exec(compile(text, file, "exec"), names)
    return names["f"]


def _on_cpython(function, rows, labels, d):
    """None if it raises an exception or changes its input."""
    given = rows, labels, np.array(rows).reshape(-1, d) > 1, np.array(labels, bool)
    handed = copy.deepcopy(given)
    try:
        answer = function(*handed, d)
    except Exception:
        return None
    is_same = given[:2] == handed[:2] and all(map(np.array_equal, given[2:], handed[2:]))
    return tuple(np.asarray(each).item() for each in answer) if is_same else None


def _table(name, values):
    """A term for a list of constants, or of such lists."""
    i, body = f.unknown(name, [], INT), None
    for at, value in enumerate(values):
        term = _table(name, value) if isinstance(value, list) else f.number(value)
        inner = [f.unknown(name, [], INT)] * isinstance(value, list)
        if body is not None:
            term = f.function(
                inner, f.ite(f.eq(i, f.number(at)), f.at(term, *inner), f.at(body, *inner))
            )
        body = term
    return f.function([i], body)


def compared(solver, text, seed, inputs=3):
    """A word for each input. The translation is at fault if one is "WRONG"."""
    with warnings.catch_warnings(action="ignore"):
        function, run, rng = loaded(text), Translator(Objects({})), Random(seed)
    m, d = (run.parameter(f.Size(name), INT) for name in "md")
    x = run.parameter("x", MapType(INT, MapType(INT, INT)))
    y = run.parameter("y", MapType(INT, BOOL))
    run.sample_sizes.add(m)

    def given(count, item):
        return dataclasses.replace(window("list", f.ZERO, count, item), origins=INPUT)

    rows = given(m, lambda i: given(d, lambda j: scalar("int", f.at(x, i, j))))
    bits = given(m, lambda i: given(d, lambda j: scalar("bool", f.lt(f.ONE, f.at(x, i, j)))))
    labels = given(m, lambda i: scalar("bool", f.at(y, i)))
    arguments = rows, labels, *(arrays.as_numpy(each, INPUT) for each in (bits, labels))
    try:
        answer = run.call(run.objects.lifted(function), *arguments, scalar("int", d))
    except RefusedError as refusal:
        return [f"refused: {refusal}"]
    words = []
    for _ in range(inputs):
        count, width = rng.choice([0, 1, 2, 2, 3, 3]), rng.randint(1, 3)
        cells = [[rng.randrange(4) for _ in range(width)] for _ in range(count + 1)]
        signs = [rng.random() < 0.7 for _ in range(count + 1)]
        pinned = {
            m: f.number(count),
            d: f.number(width),
            x: _table("i", cells),
            y: _table("i", signs),
        }
        pinned[run.keys_matter] = f.number(run.has_listed_keys)
        expected = _on_cpython(function, cells[:count], signs[:count], width)
        try:
            words.append(_word(solver, run, pinned, answer, expected))
        except NotComputableError:
            words.append("undecided")
    return words


def _word(solver, run, pinned, answer, expected):
    """Python is free in some choices. Whichever it makes, the model must allow for that one."""

    def status(formula):
        solver.begin()
        formulas = [f.put(each, pinned) for each in (*run.facts.values(), formula)]
        return satisfiable(solver, formulas, _SHARE)

    if status(f.not_(f.all_of(*(each.formula for each in run.obligations)))) is not Status.UNSAT:
        return "not shown to be safe"
    same = FALSE if expected is None else tables.equal(answer, literal(expected))
    if (found := status(same)) is Status.UNSAT:
        return "WRONG"
    if status(f.not_(same)) is Status.UNSAT:
        return "the same"
    return "allowed" if found is Status.SAT else "undecided"
