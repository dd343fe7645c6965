"""Each claim is shown a broken learner, made by editing the catalogue's own text."""

import pytest

from pacspec import SpecError
from pacspec.catalogue import rectangle
from pacspec.catalogue.realizable import finite_class_pac
from pacspec.learning.code import Implements
from pacspec.learning.runs import RunClaim
from pacverify.decide.specs import claims_in
from tests.conform.running import basic, findings

UPDATES = {
    "supergraph": "ite(y, h & x, h)",
    "subgraph": "ite(y, h | x, h)",
    "conjunctions": "ite(y, concept(plain=h.plain & x, negated=h.negated - x), h)",
    "erm": "Totals.of(lambda h: totals[h] + loss(h, x, y))",
    "version_space": "Survivors.where(lambda h: space.has(h) & (x.has(h) == y))",
    "find_s": "ite(y, Pattern.of(lambda a: generalised(h[a], x[a])), h)",
    "rectangle": "ite(y, stretched(h, x), h)",
    "halving": "ite(y, h & x, h - x)",
    "stump": "Totals.of(lambda h: totals[h] + ite(says(h, x) == y, 0, 1))",
    "threshold": "ite(y & h.every(lambda t: x < t), Least.of(x), h)",
    "perceptron": "ite(sign(y) * (w @ x) <= 0, w + sign(y) * x, w)",
    "winnow": "ite(says(w, x) == y, w, changed)",
    "weighted_majority": "Weights.of(lambda e: ite(x.has(e) == y, w[e], beta * w[e]))",
    "k_cnf": "ite(y, Formula.where(lambda c: h.has(c) & satisfies(x, c)), h)",
    "decision_list": "sample.every(lambda x, y: says(h, x) == y)",
    "candidate_elimination": "Templates.where(maximal(left(h, x, y), within))",
}
# Claims about another part than the update are shown that part broken.
LABELS = [
    ("conjunction.positive_if_satisfied", "conjunctions", "(c.plain <= x) &", "(c.plain == x) &"),
    ("halving.target_is_right", "halving", "(c & x).size() > (c", "(c & x).size() < (c"),
    *(
        (f"candidate-elimination.{name}", "candidate_elimination", "specific=ite(y, ", new)
        for name, new in [
            ("has_s_after_a_positive", "specific=ite(FALSE, "),
            ("within_target", "specific=ite(~FALSE, "),
            ("consistent", "specific=ite(~y, "),
        ]
    ),
    ("threshold.includes_the_threshold", "threshold", "t, x: x >= t", "t, x: x > t"),
    ("k-cnf.positive_if_satisfied", "k_cnf", "f, x: f.every(", "f, x: f.some("),
    (
        "candidate-elimination.negative_if_it_differs",
        "candidate_elimination",
        "label=accepts",
        "label=lambda p, x: FALSE",
    ),
    ("halving.follows_the_majority", "halving", "(c & x).size() > (c", "(c & x).size() >= (c"),
]
ONLY_X = "Pattern.of(lambda a: Allowed.empty().plus(x[a]))"
CARELESS_CONJUNCTION = "concept(plain=h.plain & x, negated=h.negated - x)"

BROKEN = [
    ("supergraph.contains_target", "supergraph", "h & x"),
    ("supergraph.keeps_true_edges", "supergraph", "h & x"),
    ("supergraph.only_shrinks", "supergraph", "ite(y, x, h)"),
    ("supergraph.one_sided", "supergraph", "h & x"),
    ("supergraph.consistent", "supergraph", "h"),
    ("supergraph.consistent", "supergraph", "ite(y, x, h)"),
    ("supergraph.tightest", "supergraph", "ite(y, Graph.empty(), h)"),
    ("supergraph.is_conjunction", "supergraph", "h"),
    ("supergraph.is_conjunction", "conjunctions", "h"),
    ("supergraph.error_has_witness", "supergraph", "h & x"),
    ("supergraph.stays_until_corrected", "supergraph", "h"),
    ("subgraph.within_target", "subgraph", "h | x"),
    ("subgraph.adds_only_true_edges", "subgraph", "h | x"),
    ("subgraph.only_grows", "subgraph", "ite(y, x, h)"),
    ("subgraph.one_sided", "subgraph", "h | x"),
    ("subgraph.consistent", "subgraph", "h"),
    ("subgraph.tightest", "subgraph", "ite(y, Graph.full(), h)"),
    ("subgraph.negates_conjunction", "subgraph", "h"),
    ("subgraph.negates_conjunction", "conjunctions", CARELESS_CONJUNCTION),
    ("subgraph.complements_supergraph", "subgraph", "ite(y, x, h)"),
    ("subgraph.complements_supergraph", "supergraph", "h"),
    ("conjunction.keeps_true_literals", "conjunctions", CARELESS_CONJUNCTION),
    ("conjunction.only_drops_literals", "conjunctions", "ite(y, concept(plain=x, negated=~x), h)"),
    ("conjunction.one_sided", "conjunctions", CARELESS_CONJUNCTION),
    ("conjunction.consistent", "conjunctions", "h"),
    ("conjunction.tightest", "conjunctions", "concept(plain=h.plain - x, negated=h.negated)"),
    ("erm.counts_mistakes", "erm", "Totals.of(lambda h: loss(h, x, y))"),
    ("erm.least_empirical_risk", "erm", "totals"),
    ("erm.least_empirical_risk", "erm", "Totals.of(lambda h: totals[h] - loss(h, x, y))"),
    ("version_space.keeps_target", "version_space", "space & Survivors.where(x.has)"),
    ("version_space.only_shrinks", "version_space", "Survivors.where(lambda h: x.has(h) == y)"),
    ("version_space.holds_those_that_fit", "version_space", "space"),
    ("version_space.consistent", "version_space", "space"),
    ("find-s.stays_in_class", "find_s", "Pattern.of(lambda a: h[a].plus(x[a]))"),
    ("find-s.within_target", "find_s", ONLY_X),
    ("find-s.only_generalises", "find_s", f"ite(y, {ONLY_X}, h)"),
    ("find-s.one_sided", "find_s", ONLY_X),
    ("find-s.consistent", "find_s", "h"),
    ("find-s.most_specific", "find_s", "ite(y, Pattern.of(lambda a: ANY), h)"),
    ("rectangle.within_target", "rectangle", "stretched(h, x)"),
    ("rectangle.only_grows", "rectangle", "ite(y, Box(empty=FALSE, low=x, high=x), h)"),
    ("rectangle.one_sided", "rectangle", "stretched(h, x)"),
    ("rectangle.consistent", "rectangle", "h"),
    ("rectangle.tightest", "rectangle", "ite(y, stretched(stretched(h, ORIGIN), x), h)"),
    ("halving.keeps_target", "halving", "h & x"),
    ("halving.holds_those_that_fit", "halving", "h"),
    ("halving.mistakes_halve", "halving", "h"),
    ("halving.few_are_left", "halving", "h"),
    ("halving.mistake_bound", "halving", "h"),
    ("stump.counts_mistakes", "stump", "totals"),
    ("stump.least_empirical_risk", "stump", "totals"),
    (
        "conjunction.blank_or_satisfiable",
        "conjunctions",
        "concept(plain=h.plain & x, negated=h.negated)",
    ),
    ("find-s.blank_or_filled", "find_s", "Pattern.of(lambda a: h[a].plus(x[a]))"),
    ("threshold.one_sided", "threshold", "Least.of(x)"),
    ("threshold.consistent", "threshold", "ite(y, Least.of(x), h)"),
    ("threshold.tightest", "threshold", "ite(y, Least.of(x + 1), h)"),
    ("perceptron.turns_to_the_target", "perceptron", "ite(y & (w @ x <= 0), w + x, w)"),
    ("perceptron.grows_slowly", "perceptron", "w + sign(y) * x"),
    ("perceptron.aligned", "perceptron", "w"),
    ("perceptron.short", "perceptron", "w + sign(y) * x"),
    ("winnow.positive", "winnow", "Weights.of(lambda v: ite(x.has(v) & ~y, 0, w[v]))"),
    ("winnow.relevant_weights_only_double", "winnow", "changed"),
    ("winnow.relevant_weights_are_bounded", "winnow", "changed"),
    ("winnow.weight_changes", "winnow", "ite(y, changed, w)"),
    ("winnow.missed_positives_double", "winnow", "w"),
    ("winnow.false_alarms_halve", "winnow", "ite(y, changed, w)"),
    ("winnow.potential", "winnow", "w"),
    ("winnow.mistake_bound", "winnow", "w"),
    ("weighted-majority.positive", "weighted_majority", "Weights.of(lambda e: w[e] - 1)"),
    ("weighted-majority.weighs_by_loss", "weighted_majority", "w"),
    ("weighted-majority.mistakes_cost_weight", "weighted_majority", "w"),
    ("weighted-majority.little_is_left", "weighted_majority", "w"),
    ("weighted-majority.mistake_bound", "weighted_majority", "w"),
    ("perceptron.mistake_bound", "perceptron", "w"),
    ("k-cnf.stays_in_class", "k_cnf", "ite(y, Formula.where(lambda c: satisfies(x, c)), h)"),
    ("k-cnf.keeps_true_clauses", "k_cnf", "Formula.where(lambda c: h.has(c) & satisfies(x, c))"),
    ("k-cnf.consistent", "k_cnf", "h"),
    ("k-cnf.tightest", "k_cnf", "ite(y, Formula.empty(), h)"),
    ("decision-list.always_answers", "decision_list", "sample.every(lambda x, y: says(h, x) != y)"),
    ("decision-list.consistent", "decision_list", "sample.every(lambda x, y: says(h, x) | ~y)"),
    ("candidate-elimination.drops_the_wrong", "candidate_elimination", "h.general"),
    ("candidate-elimination.boundaries", "candidate_elimination", "h.general & left(h, x, y)"),
    ("candidate-elimination.most_general", "candidate_elimination", "left(h, x, y)"),
]


@pytest.mark.parametrize(("id", "module", "update"), BROKEN)
def test_claim_refutes_a_broken_update(id, module, update, edited_catalogue, decide):
    finding = decide(edited_catalogue(module, UPDATES[module], update)[id])
    assert finding.verdict == "refuted"
    assert finding.counterexample["story"]


@pytest.mark.parametrize(("id", "module", "old", "new"), LABELS)
def test_claim_refutes_a_broken_label(id, module, old, new, edited_catalogue, decide):
    assert decide(edited_catalogue(module, old, new)[id]).verdict == "refuted"


def test_the_finite_class_theorem_refuses_rectangles():
    with pytest.raises(SpecError, match="does not apply to rectangle: Box may be infinite"):
        finite_class_pac(rectangle.rectangle, rectangle.consistent)


def test_no_claim_about_runs_is_left_out():
    claims = [claim for claim in claims_in([]) if isinstance(claim, RunClaim)]
    assert {claim.id for claim in claims} == {id for id, *_ in BROKEN + LABELS}


def test_containing_the_target_is_true_of_a_learner_that_never_learns(edited_catalogue, decide):
    claims = edited_catalogue("supergraph", UPDATES["supergraph"], "h")
    assert decide(claims["supergraph.contains_target"]).verdict == "proved"
    assert decide(claims["supergraph.consistent"]).verdict == "refuted"


def test_erm_that_maximises_is_refuted(edited_catalogue, decide):
    claims = edited_catalogue("erm", "totals[h],\n)\n\nErm", "-totals[h],\n)\n\nErm")
    assert decide(claims["erm.least_empirical_risk"]).verdict == "refuted"


@pytest.mark.parametrize(
    "claim", [each for each in claims_in([]) if type(each) is Implements], ids=lambda c: c.id
)
def test_runtime_claim_refutes_a_learner_that_never_updates(claim, write):
    module, name = claim.code.split(":")
    code = write(
        "lazy.py",
        f"""
        from {module} import {name}
        class Lazy({name}):
            def fit(self, X, y):
                return super().fit(X[:0], y[:0])
            partial_fit = fit
        """,
    )
    found = findings(claim.machine.name, f"{code}:Lazy", "same_predictions", only=basic)
    result = found["same_predictions"]
    assert result.verdict == "refuted"
    assert result.counterexample["error"] is None
