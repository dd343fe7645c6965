"""The exit status is 1 if the tester misses its targets.

./run python -m benchmarks.tester [LEARNER]...
"""

import collections
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.tester.measure import SEEDS, is_refuted_on_some_seed, judged
from benchmarks.tester.mutants import mutants
from benchmarks.tester.right_code import RIGHT

LEAST_MUTANTS, LEAST_SHARE = 500, 0.98


def main(learners: list[str]) -> int:
    made = [each for each in mutants() if each.learner in learners]
    right = [(learner, code) for learner in learners for code in RIGHT[learner]]
    counts = collections.Counter()
    with ProcessPoolExecutor() as pool:
        for mutant, (differs, refuted) in zip(made, pool.map(judged, made), strict=True):
            counts.update({(differs, refuted): 1, ("guarded", differs, refuted): mutant.is_guarded})
            if differs != refuted:
                print(f"MISSED: {mutant.learner}, {mutant.name}, {mutant.change}", flush=True)
    caught, wrong = counts[True, True], counts[True, True] + counts[True, False]
    guarded = [counts["guarded", True, refuted] for refuted in (True, False)]
    print(f"{len(made)} mutants, of which brute force shows {wrong} to be wrong")
    print(
        f"{caught} of those are refuted ({caught / wrong:.1%}, and the target is {LEAST_SHARE:.0%})"
    )
    print(
        f"{guarded[0]} of the {sum(guarded)} that are wrong only past some size are refuted",
        flush=True,
    )
    with ProcessPoolExecutor() as pool:
        wronged = sum(pool.map(is_refuted_on_some_seed, *zip(*right, strict=True)))
    print(f"{wronged} of {len(right)} right implementations are refuted, on {len(SEEDS)} seeds")
    is_too_few = learners == list(RIGHT) and wrong < LEAST_MUTANTS
    return is_too_few or caught < LEAST_SHARE * wrong or wronged > 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(RIGHT)))
