"""The yardstick for `audit`: the same question, put to the Storm model checker.

storm_model.py INSTANCE.json EPSILON SAMPLES, for a supergraph instance with an empty target.
"""

import json
import math
import sys
import tempfile
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import stormpy

instance, epsilon, samples = json.loads(Path(sys.argv[1]).read_text()), *sys.argv[2:]
pairs = [list(pair) for pair in combinations(range(instance["vertices"]), 2)]
points = [
    ([at for at, pair in enumerate(pairs) if pair not in each["graph"]], Fraction(each["mass"]))
    for each in instance["distribution"]
]
whole = math.lcm(*(mass.denominator for _, mass in points))
lacked = sorted({edge for edges, _ in points for edge in edges})
draws = [
    f"{mass}: " + (" & ".join(f"(e{e}'=false)" for e in edges) or "true") for edges, mass in points
]
error = " + ".join(
    f"({' | '.join(f'e{e}' for e in edges)} ? {mass * whole} : 0)"
    for edges, mass in points
    if edges
)
lines = ["dtmc", "module learner", *(f"e{e} : bool init true;" for e in lacked)]
lines += [f"[] true -> {' + '.join(draws)};", "endmodule"]
lines += [f'label "good" = {error} <= {math.floor(Fraction(epsilon) * whole)};']
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "learner.pm")
    path.write_text("\n".join(lines))
    program = stormpy.parse_prism_program(str(path))
properties = stormpy.parse_properties(f'P=? [F<={samples} "good"]', program)
model = stormpy.build_model(program, properties)
print(1 - stormpy.model_checking(model, properties[0])[model.initial_states[0]])
