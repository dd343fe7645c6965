"""The yardstick for `pacverify test`: a stateful test as one would write it by hand."""

from itertools import combinations

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from pacverify.runtime import SupergraphLearner

PAIRS = list(combinations(range(6), 2))
graphs = st.sets(st.sampled_from(PAIRS))


def row(edges):
    return np.array([[pair in edges for pair in PAIRS]])


class Supergraph(RuleBasedStateMachine):
    @initialize(target_graph=graphs)
    def start(self, target_graph):
        self.target, self.h, self.learner = target_graph, set(PAIRS), SupergraphLearner()

    @rule(edges=graphs, positive=st.booleans())
    def step(self, edges, positive):
        x = edges | self.target if positive else edges
        label = self.target <= x
        self.learner.partial_fit(row(x), [label])
        if label:
            self.h &= x
        assert self.learner.predict(row(edges))[0] == (self.h <= edges)


set_hypothesis_home_dir("/dev/null")
run_state_machine_as_test(
    Supergraph,
    settings=settings(max_examples=100, stateful_step_count=50, deadline=None, derandomize=True),
)
