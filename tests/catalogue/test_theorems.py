"""The theorems fall with their learners and their constants, and are true when evaluated."""

from fractions import Fraction

import pytest

from pacspec.lang.provable import claims_under
from pacspec.lang.theorems import Fallacy, Theorem
from pacspec.learning.bounds import BoundHolds
from pacverify.decide.specs import claims_in
from tests.catalogue.concrete import trials
from tests.catalogue.test_base import nets
from tests.catalogue.test_broken_learners import UPDATES
from tests.outcomes import why_unknown

CLAIMS = {claim.id: claim for claim in claims_in([])}
THEOREMS = [id for id, claim in CLAIMS.items() if isinstance(claim, Theorem)]
THEOREMS.remove("rectangle.vc_dimension")  # of all boxes; test_dimensions.py has brute force


def first_fault(claim, decide):
    """The claim, or the lemma under it, that fails by itself, and how."""
    finding = decide(claim)
    if finding.evidence.get("stuck") == "lemma":
        lemma = next(c for c in claims_under(claim) if c.id == finding.evidence["stuck_at"])
        return first_fault(lemma, decide)
    _, _, step = finding.reason.partition(": too few facts cited for ")
    return f"{claim.id}: {step.partition(': ')[2] if step else finding.verdict}"


@pytest.mark.parametrize(
    ("id", "module", "update", "refuted"),
    [
        ("supergraph.pac", "supergraph", "h", "supergraph.stays_until_corrected"),
        ("supergraph.pac", "supergraph", "h & x", "supergraph.error_has_witness"),
        ("supergraph.pac", "supergraph", "ite(y, x, h)", "supergraph.stays_until_corrected"),
        ("supergraph.realizable_pac", "supergraph", "h", "supergraph.consistent"),
        ("supergraph.error_sum", "supergraph", "h & x", "supergraph.error_has_witness"),
        ("subgraph.pac", "subgraph", "h", "subgraph.complements_supergraph"),
        ("supergraph.antichain_pac", "supergraph", "h", "supergraph.stays_until_corrected"),
        ("subgraph.pac", "supergraph", "h", "subgraph.complements_supergraph"),
        ("subgraph.realizable_pac", "subgraph", "h | x", "subgraph.consistent"),
        ("conjunction.realizable_pac", "conjunctions", "h", "conjunction.consistent"),
        ("version_space.realizable_pac", "version_space", "space", "version_space.consistent"),
        ("erm.pac", "erm", "totals", "erm.least_empirical_risk"),
        ("threshold.pac", "threshold", "h", "threshold.consistent"),
        ("rectangle.pac", "rectangle", "h", "rectangle.consistent"),
        ("rectangle.tight_pac", "rectangle", "stretched(h, x)", "rectangle.within_target"),
        ("k-cnf.realizable_pac", "k_cnf", "h", "k-cnf.consistent"),
    ],
)
def test_a_broken_update_brings_the_guarantee_down(
    id, module, update, refuted, edited_catalogue, decide
):
    claim = edited_catalogue(module, UPDATES[module], update)[id]
    assert first_fault(claim, decide) == f"{refuted}: refuted"


EDGE = "size / epsilon * ln(size / delta)"
REALIZABLE = "delta: ln(size / delta) / epsilon"
UNIFORM = "width**2 * ln(2 * size / delta) / (2 * epsilon**2)"
AGNOSTIC = "2 * width**2 * ln(2 * size / delta) / epsilon**2"
EDGE_STEP = "supergraph.pac: N·exp(−(ε/N)·m) ≤ δ"
REALIZABLE_STEP = "erm.realizable_pac: |H|·exp(−ε·m) ≤ δ"
UNIFORM_STEP = "erm.uniform_convergence: 2·|H|·exp(−(2·ε^2/(b − a)^2)·m) ≤ δ"
AGNOSTIC_STEP = "erm.agnostic_pac: m ≥ (b − a)^2·ln(2·|H|/δ)/(2·(ε/2)^2)"
ANTICHAIN_STEP = "supergraph.antichain_pac: |Minimal|·(1 − ε)^m ≤ C("


@pytest.mark.parametrize(
    ("id", "old", "new", "fault"),
    [
        ("supergraph.pac", EDGE, "1 / epsilon * ln(size / delta)", EDGE_STEP),
        ("supergraph.pac", EDGE, "size / epsilon * ln(1 / delta)", EDGE_STEP),
        ("supergraph.pac", EDGE, f"{EDGE} * 99 / 100", EDGE_STEP),
        ("supergraph.pac", EDGE, f"{EDGE} - 1", EDGE_STEP),
        ("subgraph.pac", EDGE, f"{EDGE} / ln(10)", EDGE_STEP),
        (
            "supergraph.pac",
            "-(epsilon / size) * m",
            "-(2 * epsilon / size) * m",
            "supergraph.pac: P[fail] ≤ N·exp(−(2·ε/N)·m)",
        ),
        ("erm.realizable_pac", REALIZABLE, "delta: ln(1 / delta) / epsilon", REALIZABLE_STEP),
        (
            "erm.realizable_pac",
            REALIZABLE,
            "delta: ln(size / delta) / (2 * epsilon)",
            REALIZABLE_STEP,
        ),
        ("supergraph.realizable_pac", REALIZABLE, "delta: ln(size) / epsilon", REALIZABLE_STEP),
        (
            "erm.realizable_tail",
            "size * exp(-epsilon * m)",
            "exp(-epsilon * m)",
            "erm.realizable_tail: P[S ~ D^m",
        ),
        ("erm.uniform_convergence", UNIFORM, UNIFORM.replace("width**2", "width"), UNIFORM_STEP),
        ("erm.uniform_convergence", UNIFORM, UNIFORM.replace("2 * size", "size"), UNIFORM_STEP),
        (
            "erm.uniform_convergence",
            UNIFORM,
            UNIFORM.replace("2 * epsilon", "3 * epsilon"),
            UNIFORM_STEP,
        ),
        (
            "erm.uniform_convergence",
            UNIFORM,
            UNIFORM.replace("epsilon**2", "epsilon"),
            UNIFORM_STEP,
        ),
        (
            "erm.uniform_tail",
            "(2 * epsilon**2 / width**2)",
            "(3 * epsilon**2 / width**2)",
            "erm.uniform_tail: P[unrepresentative](ε) ≤",
        ),
        ("erm.agnostic_pac", AGNOSTIC, AGNOSTIC.replace("2 * width", "width"), AGNOSTIC_STEP),
        ("erm.agnostic_pac", AGNOSTIC, AGNOSTIC.replace("width**2", "1"), AGNOSTIC_STEP),
        ("erm.agnostic_pac", AGNOSTIC, AGNOSTIC.replace("2 * size", "2"), AGNOSTIC_STEP),
        ("erm.agnostic_pac", AGNOSTIC, AGNOSTIC.replace("epsilon**2", "epsilon"), AGNOSTIC_STEP),
        ("erm.agnostic_tail", "(2 * width**2)", "width**2", "erm.agnostic_tail: 2·|H|·exp("),
        (
            "erm.realizable_exact_pac",
            "(size - 1) *",
            "(size - 2) *",
            "erm.realizable_exact_pac: |{h |",
        ),
        (
            "threshold.pac",
            "epsilon, m: (1 - epsilon) ** m",
            "epsilon, m: (1 - epsilon) ** (m + 1)",
            "threshold.pac: ",
        ),
        (
            "rectangle.pac",
            "sides / epsilon * ln(sides",
            "1 / epsilon * ln(sides",
            "rectangle.pac: ",
        ),
        ("rectangle.tight_pac", "floor(sides), m", "floor(sides / 2), m", "rectangle.tight_pac: "),
        (
            "vc.realizable_pac",
            "net_size(dimension, epsilon, delta)",
            "net_size(dimension, epsilon, delta) / 2",
            "vc.realizable_pac: ",
        ),
        ("supergraph.antichain_pac", "floor(size / 2)", "floor(size / 3)", ANTICHAIN_STEP),
        (
            "subgraph.antichain_pac",
            "/ 2)) * (1 - epsilon)",
            "/ 2)) * (1 - 2 * epsilon)",
            ANTICHAIN_STEP,
        ),
    ],
)
def test_a_bound_with_a_smaller_constant_is_not_proved(
    id, old, new, fault, edited_catalogue, decide
):
    assert first_fault(edited_catalogue("bounds", old, new)[id], decide).startswith(fault)


@pytest.mark.parametrize(
    ("id", "module", "old", "new", "fault"),
    [
        (
            "erm.representative_suffices",
            "agnostic",
            "m >= 1, t.representative(S, epsilon / 2)",
            "m >= 1, t.representative(S, epsilon)",
            "erm.representative_suffices: ∀g. g ∈ H → risk(h)",
        ),
        (
            "erm.learns_if_uniform",
            "agnostic",
            "t.unrepresentative(epsilon / 2) <= delta",
            "t.unrepresentative(epsilon) <= delta",
            "erm.learns_if_uniform: P[ERM fails](ε) ≤ δ",
        ),
        (
            "erm.needs_bounded_loss",
            "agnostic",
            "p * m <= Fraction(1, 2)",
            "p * m <= 1",
            "erm.needs_bounded_loss: 1/2 ≤",
        ),
        (
            "bayes.zero_one",
            "bayes",
            "w[y] <= w[guess]",
            "w[y] >= w[guess]",
            "bayes.zero_one: refuted",
        ),
        ("bayes.zero_one", "bayes", "== 1 - INPUTS", "== INPUTS", "bayes.zero_one: refuted"),
        (
            "bayes.square",
            "bayes",
            "mean[a] * mass(w) == LABELS.sum(lambda y: w[y] * v[y][a]))\n\n\n",
            "mean[a] == LABELS.sum(lambda y: w[y] * v[y][a]))\n\n\n",
            "bayes.mean_is_nearest: refuted",
        ),
        (
            "bayes.square",
            "bayes",
            "- mass(w) * mean[a] ** 2",
            "+ mass(w) * mean[a] ** 2",
            "bayes.square: refuted",
        ),
        ("bayes.log", "bayes", " & (mass(q) == 1)", " & (mass(q) == 2)", "bayes.log: refuted"),
        (
            "bayes.log",
            "bayes",
            "- INPUTS.sum(of_input)",
            "+ INPUTS.sum(of_input)",
            "bayes.log: refuted",
        ),
        (
            "probability.union_bound",
            "probability",
            "<= among.sum(chance)",
            "== among.sum(chance)",
            "probability.union_bound: P[w ~ D: ∃e′.",
        ),
        (
            "real.power_below_exp",
            "analysis",
            "given(p <= 1, m >= 0)",
            "given(m >= 0)",
            "real.power_below_exp: (1 − p)^(k + 1) ≤",
        ),
    ],
)
def test_a_misstated_theorem_is_not_proved(id, module, old, new, fault, edited_catalogue, decide):
    assert first_fault(edited_catalogue(module, old, new)[id], decide).startswith(fault)


def test_the_tested_formula_is_the_proved_one(edited_catalogue):
    """One edit to a formula reaches both the claim that is tested and the theorem."""
    for bound, old, id in [
        ("edge", EDGE, "supergraph.pac"),
        ("realizable", REALIZABLE, "erm.realizable_pac"),
        ("realizable_exact", "(size - 1) * (1 - epsilon) ** m", "erm.realizable_exact_pac"),
        ("antichain", "floor(size / 2)) * (1 - epsilon) ** m", "supergraph.antichain_pac"),
        ("uniform", UNIFORM, "erm.uniform_convergence"),
        ("agnostic", AGNOSTIC, "erm.agnostic_pac"),
    ]:
        claims = edited_catalogue("bounds", old, f"{old} + 4321")
        assert isinstance(claims[f"bounds.{bound}"], BoundHolds)
        assert "4321" in claims[f"bounds.{bound}"].text
        assert "4321" in claims[id].text


def weights(rng, count):
    parts = [rng.choice([0, 1, 2, 5]) for _ in range(count)]
    parts[rng.choice(range(count))] += 1
    return tuple(Fraction(part, sum(parts)) for part in parts)


def joint(rng, universe):
    labels, flat = (
        universe.sizes["labels"],
        weights(rng, universe.sizes["labels"] * universe.sizes["inputs"]),
    )
    return tuple(flat[at : at + labels] for at in range(0, len(flat), labels))


def law_of(w):
    return tuple(each / (sum(w) or 1) for each in w)


def means(rng, universe, rows):
    axes = range(universe.sizes["axes"])
    v = tuple(tuple(rng.randint(-3, 3) for _ in axes) for _ in range(universe.sizes["labels"]))
    return v, tuple(
        tuple(sum(p * y[a] for p, y in zip(law_of(w), v, strict=True)) for a in axes) for w in rows
    )


def bayes_fill(id):
    """The Bayes predictor for a random distribution, worked out here in plain Python."""

    def fill(rng, universe):
        labels = universe.sizes.get("labels", 1)
        P = joint(rng, universe) if "inputs" in universe.sizes else (weights(rng, labels),)
        if id == "bayes.zero_one":
            return {"P": P, "f": tuple(w.index(max(w)) for w in P)}
        if id in ("bayes.square", "bayes.mean_is_nearest"):
            v, f = means(rng, universe, P)
            return {"P": P, "w": P[0], "v": v, "f": f, "mean": f[0]}
        g = tuple(weights(rng, labels) for _ in P)
        if id == "bayes.gibbs":
            return {"w": P[0], "f": law_of(P[0]), "q": g[0]}
        return {"P": P, "f": tuple(map(law_of, P)), "g": g}

    return fill


def generous(rng, universe):
    """Parameters at which a dozen draws meet the bounds."""
    sizes = universe.sizes
    loss = tuple(
        tuple(rng.choice([0, 1]) for _ in range(sizes.get("outcomes", 0)))
        for _ in range(sizes.get("hypotheses", 0))
    )
    epsilon, delta = rng.choice([Fraction(3, 4), Fraction(9, 10)]), Fraction(rng.randint(5, 9), 10)
    return {
        "a": 0,
        "b": 1,
        "loss": loss,
        "epsilon": epsilon,
        "delta": delta,
        "m": rng.choice([6, 12]),
    }


def with_a_target(rng, universe):
    count, outcomes = universe.sizes["hypotheses"], 1 << universe.sizes["outcomes"]
    wrong = (0, *(rng.randrange(outcomes) for _ in range(count - 1)))
    return {**generous(rng, universe), "wrong": wrong, "G": [0][:count][0], "H": (1 << count) - 1}


def with_noise(rng, universe):
    """The last outcome is the first with its label flipped, and has a tenth of the mass."""
    last, hypotheses = range(universe.sizes["outcomes"])[-1], range(universe.sizes["hypotheses"])
    wrong = tuple(bool(h) * rng.choice([0, 1 | 1 << last]) for h in hypotheses)
    return {
        **with_a_target(rng, universe),
        "D": ((0, Fraction(9, 10)), (last, Fraction(1, 10))),
        "wrong": wrong,
        "flipped": 1 << last,
        "rate": Fraction(1, 10),
        "m": 12,
    }


@pytest.mark.parametrize("id", THEOREMS)
def test_a_theorem_is_true_where_it_is_evaluated_and_its_givens_can_hold(id):
    fill = None
    if id == "erm.realizable_exact_pac":
        fill = with_a_target
    elif id == "erm.noisy_pac":
        fill = with_noise
    elif id == "vc.realizable_pac":
        fill = nets
    elif id.startswith("bayes.") and id != "bayes.gibbs_term":
        fill = bayes_fill(id)
    elif id.endswith(("pac", "uniform_convergence", "uniform_tail", "agnostic_tail")):
        fill = generous
    truths = list(trials(CLAIMS[id].statement, 60 if fill else 200, fill))
    assert len(truths) >= 3
    assert all(truths)


@pytest.mark.parametrize(
    ("id", "said"),
    [
        ("fallacy.two_to_the_n_graphs", "0.0975292 ≤ 0.05"),
        ("fallacy.count_only_true_edges", "0.0808529 ≤ 0.05"),
        ("fallacy.base_ten_logarithms", "0.2025 ≤ 0.2"),
        ("fallacy.realizable_bound_under_noise", "0.265564 ≤ 0.05"),
        ("fallacy.range_does_not_matter", "0.593292 ≤ 0.5"),
    ],
)
def test_known_failure_probabilities(id, said, decide):
    assert decide(CLAIMS[id]).counterexample["story"][-1] == f"it says that {said}"


def test_a_witness_is_recomputed_and_each_fallacy_points_to_a_claim(edited_catalogue, decide):
    claims = edited_catalogue("fallacies", " / ln(10)", "")
    assert "its witness does not satisfy" in why_unknown(
        decide(claims["fallacy.base_ten_logarithms"])
    )
    fallacies = [claim for claim in CLAIMS.values() if isinstance(claim, Fallacy)]
    assert all(CLAIMS[fallacy.instead.id] is fallacy.instead for fallacy in fallacies)
