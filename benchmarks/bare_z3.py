"""The yardstick for proofs: two supergraph claims, straight in z3py."""

import z3

Edge = z3.DeclareSort("Edge")
g, h, x = (z3.Function(name, Edge, z3.BoolSort()) for name in "ghx")
e = z3.Const("e", Edge)


def subset(a, b):
    return z3.ForAll([e], z3.Implies(a(e), b(e)))


def after(edge):
    return z3.If(subset(g, x), z3.And(h(edge), x(edge)), h(edge))


for claim in (
    subset(g, lambda edge: z3.BoolVal(True)),
    z3.Implies(subset(g, h), subset(g, after)),
    subset(lambda edge: z3.And(g(edge), h(edge)), after),
):
    solver = z3.Solver()
    solver.add(z3.Not(claim))
    assert solver.check() == z3.unsat
