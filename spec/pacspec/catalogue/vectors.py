"""Inner products, in any finite dimension."""

from pacspec import (
    FALSE,
    Map,
    Proof,
    Real,
    Reason,
    everything,
    forall,
    given,
    have,
    suppose,
    theorem,
)

from . import sums
from .base import Item

__all__ = ["cauchy_schwarz", "linear", "moved", "nonnegative", "symmetric", "zero"]

Vector = Map[Item, Real]
ALL = everything(Item)


@theorem("vector")
def symmetric(a: Vector, b: Vector) -> Proof:
    """⟨a, b⟩ = ⟨b, a⟩."""
    return (
        given()
        .show(a @ b == b @ a)
        .by(sums.same(ALL, lambda i: a[i] * b[i], lambda i: b[i] * a[i]))
    )


@theorem("vector")
def linear(u: Vector, v: Vector, a: Vector, c: Real, b: Vector) -> Proof:
    """If v = a + c·b, then ⟨u, v⟩ = ⟨u, a⟩ + c·⟨u, b⟩."""
    termwise = sums.linear(
        ALL, lambda i: u[i] * v[i], lambda i: u[i] * a[i], c, lambda i: u[i] * b[i]
    )
    return given(v == a + c * b).show(u @ v == u @ a + c * (u @ b)).by(termwise)


@theorem("vector")
def nonnegative(a: Vector) -> Proof:
    """A squared length is at least 0."""
    return given().show(a @ a >= 0).by(sums.nonnegative(ALL, lambda i: a[i] * a[i]))


@theorem("vector")
def zero(z: Vector, a: Vector) -> Proof:
    """The zero vector has inner product 0 with any."""
    return (
        given(forall(Item, lambda i: z[i] == 0))
        .show((z @ a == 0) & (a @ z == 0))
        .by(linear(a, z, z, 1, z), symmetric(a, z))
    )


@theorem("vector")
def moved(v: Vector, a: Vector, c: Real, b: Vector) -> Proof:
    """If v = a + c·b, then ‖v‖² = ‖a‖² + 2c·⟨a, b⟩ + c²·‖b‖², which is at least 0."""
    return (
        given(v == a + c * b)
        .show((v @ v == a @ a + 2 * c * (a @ b) + c * c * (b @ b)) & (v @ v >= 0))
        .by(
            [linear(u, v, a, c, b) for u in (v, a, b)],
            [symmetric(v, a), symmetric(v, b), symmetric(a, b), nonnegative(v)],
        )
    )


@theorem("vector")
def cauchy_schwarz(a: Vector, b: Vector) -> Proof:
    """⟨a, b⟩² ≤ ‖a‖²·‖b‖²."""
    product, long = a @ b, b @ b

    def at(c: Real) -> Reason:
        return have(a @ a + 2 * c * product + c * c * long >= 0, moved(a + c * b, a, c, b))

    return (
        given()
        .show(product * product <= (a @ a) * long)
        .by(
            suppose(long > 0, have(product * product <= (a @ a) * long, at(-product / long))),
            suppose((long == 0) & (product != 0), have(FALSE, at(-(a @ a + 1) / (2 * product)))),
            nonnegative(b),
            why="‖a + c·b‖² is at least 0 for every c",
        )
    )
