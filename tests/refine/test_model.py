"""The translation is compared with CPython, on programs that are made at random."""

import collections

import pytest

from pacverify.decide.specs import room_for_deep_terms
from pacverify.symbolic import changes, tables
from pacverify.symbolic.run import Run
from tests.refine.comparing import compared
from tests.refine.programs import Writer

_EACH = 150  # programs, for one seed


def outcomes(solver, numbers):
    with room_for_deep_terms():
        for number in numbers:
            text = Writer(number).program()
            for word in compared(solver, text, number):
                yield word.partition(":")[0], text


def test_what_is_shown_to_be_safe_has_the_values_that_cpython_gives(solver, seeds):
    counts = collections.Counter()
    for word, text in outcomes(solver, range(len(seeds(1)) * _EACH)):
        assert word != "WRONG", text
        counts[word] += 1
    assert counts["the same"] > counts.total() / 3
    assert min(counts["refused"], counts["not shown to be safe"]) > counts.total() / 20


# Each with a program from which to look, to save time.
FAULTS = {
    "other names see no change": (changes, "spoil", lambda run, origins: None, 0),
    "nothing raises": (Run, "require", lambda *given: None, 0),
    "inputs may change": (changes, "INPUT", frozenset(), 250),
    "what is being read may change": (changes, "_require_free", lambda *given: None, 400),
    "a slice has no end": (tables, "sliced", lambda run, table, start, stop: table, 80),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_model_is_noticed(solver, monkeypatch, fault):
    *replaced, first = FAULTS[fault]
    monkeypatch.setattr(*replaced)
    assert any(word == "WRONG" for word, _ in outcomes(solver, range(first, 3000)))
