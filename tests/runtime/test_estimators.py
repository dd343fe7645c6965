"""The learners are estimators of scikit-learn's."""

import itertools
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

from pacverify import InputError, runtime

KINDS = [getattr(runtime, n) for n in runtime.__all__ if n.endswith(("Learner", "ERM"))]
ROWS = np.array(list(itertools.product([0, 1], repeat=3)))


class OnOneColumn(runtime.ThresholdLearner):
    """A threshold is on the line, and nearly every check has several columns."""

    def _rows_in(self, X, shown):
        rows = runtime.inputs.table(
            super()._rows_in(X, shown), shown.columns if shown is self._shown else None, float
        )
        return rows[:, :1]


EMPTY = {"check_estimators_empty_data_messages": "a learner has an answer for the empty sample"}
ORDERED = {"check_estimators_nan_inf": "it only compares, and infinity has its place in the order"}
TIGHTEST = {"check_classifiers_one_label": "the tightest hypothesis rejects what lies outside it"}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (runtime.RectangleLearner, EMPTY | ORDERED | TIGHTEST),
        (OnOneColumn, EMPTY | ORDERED),
        (runtime.StumpLearner, EMPTY | ORDERED),
        (runtime.PerceptronLearner, EMPTY),
    ],
)
def test_scikit_learns_own_checks(kind, expected):
    results = check_estimator(kind(), expected_failed_checks=expected)
    assert {each["check_name"] for each in results if each["status"] == "xfail"} == {*expected}
    check_dataframe_column_names_consistency(kind.__name__, kind())


def sample(kind):
    rows = np.tile(ROWS, (3, 1))
    return rows[:, :1] if kind is runtime.ThresholdLearner else rows, rows[:, 0] == 1


@pytest.mark.parametrize("kind", KINDS)
def test_any_two_labels_and_any_container_give_the_same_answer(kind):
    X, y = sample(kind)
    said = kind().fit(X, y).predict(X)
    for no, yes in ("no", "yes"), (-1, 1), (1, 2), (0, 1):
        labels, wanted = np.where(y, yes, no), np.where(said, yes, no).tolist()
        for given in X.tolist(), pd.DataFrame(X), sparse.csr_array(X), sparse.coo_matrix(X):
            model = kind().fit(given, pd.Series(labels))
            assert (model.predict(given).tolist(), model.classes_.tolist()) == (wanted, [no, yes])
            assert model.score(given, labels) == np.mean(said == y)
        if hasattr(model := kind(), "partial_fit"):
            model.partial_fit(X[:1], labels[:1], classes=[yes, no]).partial_fit(X[1:], labels[1:])
            assert model.predict(X).tolist() == wanted


@pytest.mark.parametrize("kind", KINDS)
def test_each_works_in_a_pipeline_and_is_cloned_unfitted(kind):
    X, y = sample(kind)
    model = kind().fit(X, y)
    scores = cross_val_score(
        make_pipeline(Binarizer(threshold=2), model), 5 * X, y, cv=[(np.arange(len(X)),) * 2]
    )
    assert is_classifier(model) and scores.tolist() == [model.score(X, y)]
    with pytest.raises(NotFittedError):
        clone(model).predict(X)


@pytest.mark.parametrize("kind", [each for each in KINDS if each is not runtime.ThresholdLearner])
def test_reordered_columns_and_missing_cells_are_refused(kind):
    X, y = sample(kind)
    model = kind().fit(frame := pd.DataFrame(X, columns=[*"abc"]), y)
    with pytest.raises(InputError, match="same order"):
        model.predict(frame[[*"bac"]])
    gappy = frame.astype("Int64").astype(object)
    gappy.iloc[1, 2] = pd.NA
    with pytest.raises(InputError, match=r"X\[1, 2\] is pd.NA"):
        model.predict(gappy)
    with pytest.raises(InputError, match=r"y\[0\] is pd.NA"):
        model.fit(frame, pd.array([None, *y[1:]], "boolean"))
    assert model.feature_names_in_.tolist() == [*"abc"]


def test_parameters_can_be_searched_and_are_checked():
    y = ROWS[:, 0] != ROWS[:, 1]
    whole = [(np.arange(8), np.arange(8))]
    search = GridSearchCV(runtime.KCNFLearner(), {"k": [0, 1, 2]}, cv=whole).fit(ROWS, y)
    assert (repr(runtime.KCNFLearner(3)), search.best_params_) == ("KCNFLearner(k=3)", {"k": 2})
    assert clone(runtime.SupergraphLearner(iter("abc"))).get_params() == {"vertices": (*"abc",)}
    for wrong in {"k": -1}, {"depth": 1}:
        with pytest.raises(InputError):
            runtime.KCNFLearner().set_params(**wrong)


def test_a_label_that_was_not_named_is_refused():
    model = runtime.ThresholdLearner().partial_fit([[1]], [1])
    with pytest.raises(InputError, match="classes="):
        model.partial_fit([[0]], [-1])
    with pytest.raises(InputError, match="differ from the earlier"):
        model.partial_fit([[0]], [-1], classes=[-1, 1])


def test_erm_under_another_loss_scores_by_that_loss():
    model = runtime.ERM([lambda x: x, lambda x: 2 * x], runtime.square_loss).fit([1, 2], [2, 5])
    assert (model.score([1, 2], [2, 5]), is_classifier(model)) == (-0.5, False)


def test_pickles_of_the_first_release_still_load():
    saved = pickle.loads(Path(__file__).with_name("first_release.pickle").read_bytes())
    X, y = [[0, 1, 1], [1, 1, 0], [0, 0, 0]], [1, 1, 0]
    assert len(saved) == 11
    for model, said in saved:
        assert model.predict(ROWS).tolist() == clone(model).fit(X, y).predict(ROWS).tolist() == said
        assert model.partial_fit(X, y).predict(ROWS).tolist() == said


def test_neither_scikit_learn_nor_scipy_is_imported():
    text = (
        "import sys; from pacverify.runtime import StumpLearner as S; "
        "print(S().fit([[0], [1]], 'ab'.partition('b')[:2]).score([[1]], ['b']), "
        "{'sklearn', 'scipy', 'pandas'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", text], text=True) == "1.0 set()\n"
