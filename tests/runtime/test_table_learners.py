import copy
import pickle

import numpy as np
import pytest

from pacverify import InputError
from pacverify.runtime import ANY, FindSLearner, HalvingLearner, RectangleLearner, StumpLearner

LEARNERS = [FindSLearner, RectangleLearner, HalvingLearner, StumpLearner]
X, Y = [[1, 0], [1, 1], [0, 1]], [1, 1, 0]


def test_each_shows_its_hypothesis():
    assert FindSLearner().fit([["a", "?"], ["b", "?"]], [1, 1]).pattern_ == [ANY, "?"]
    assert FindSLearner().fit([["a"]], [0]).pattern_ is None
    assert RectangleLearner().fit(X, Y).box_ == [(1, 1), (0, 1)]
    assert RectangleLearner().fit(X, [0] * 3).box_ is None
    assert HalvingLearner().fit(X, Y).survivors_ == [0]
    assert StumpLearner().fit([[0], [1]], [1, 0]).stump_ == (0, 1, False, 0)
    assert pickle.loads(pickle.dumps(ANY)) is ANY


@pytest.mark.parametrize("kind", LEARNERS)
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([[1, 0, 1]], [1]),
        ([[1, 0], [1]], [1, 1]),
        ([1, 0], [1, 1]),
        ([[1, np.nan]], [1]),
        ([[0, 0]], [2]),
        ([[0, 0]], [1, 1]),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(kind, x, y):
    learner = kind().fit(X, Y)
    before = pickle.dumps(copy.deepcopy(learner))
    with pytest.raises(InputError):
        learner.partial_fit(x, y)
    assert pickle.dumps(copy.deepcopy(learner)) == before


@pytest.mark.parametrize("kind", LEARNERS)
def test_fit_forgets_and_predict_needs_it(kind):
    with pytest.raises(InputError, match="seen nothing"):
        kind().predict(X)
    learner = kind().fit([[0, 0]], [0]).fit([[0, 1], [1, 1]], [1, 1]).fit(X, Y)
    assert learner.partial_fit([], []).predict(X).tolist() == [True, True, False]


def test_text_is_not_a_number_and_halving_needs_a_perfect_hypothesis():
    with pytest.raises(InputError, match="real numbers"):
        RectangleLearner().fit([["1", "2"]], [1])
    with pytest.raises(InputError, match="no hypothesis fits"):
        HalvingLearner().fit([[0, 0]], [1])
