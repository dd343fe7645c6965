"""The claim is true, but induction cannot prove it alone. Say in `score_counts` what the score is.

The learner answers True if more than a third of its labels were positive.
"""

from pacspec import TRUE, Bool, Int, Learner, State, ite

learner = Learner(
    "exercise",
    concept=Bool,
    example=Bool,
    label=lambda g, x: g,
    noisy=True,
    start=0,
    update=lambda score, x, y: score + ite(y, 2, -1),
    hypothesis=lambda score: score > 0,
)


def positives(s: State[Bool, Bool, Int]):
    return s.total(lambda x, y: ite(y, 1, 0))


@learner.invariant
def score_counts(s: State[Bool, Bool, Int]) -> Bool:
    return TRUE


@learner.invariant(using=[score_counts])
def more_than_a_third(s: State[Bool, Bool, Int]) -> Bool:
    """h is True exactly when more than a third of the labels were.

    Hint: no run reaches the state above. Write s.memory in terms of positives(s) and s.count.
    """
    return s.h == (3 * positives(s) > s.count)
