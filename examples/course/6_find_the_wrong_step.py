"""The theorem is true. Which step of its proof is wrong?"""

from pacspec import Int, Proof, Real, calc, exp, given, theorem
from pacspec.catalogue.analysis import exp_increasing, power_below_exp


@theorem("exercise")
def bad_hypotheses_die(error: Real, epsilon: Real, m: Int) -> Proof:
    """A hypothesis with error above ε fits m examples with probability at most e^(−εm).

    Hint: run `pacverify explain` on this claim. Which of 1 − p and e^(−p) is the smaller?
    """
    return (
        given(epsilon < error, error <= 1, m >= 1)
        .show((1 - error) ** m <= exp(-epsilon * m))
        .by(
            calc((1 - error) ** m)
            .eq(exp(-error * m), power_below_exp(error, m))
            .le(exp(-epsilon * m), exp_increasing(-error * m, -epsilon * m))
        )
    )
