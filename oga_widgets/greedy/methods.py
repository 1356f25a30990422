"""The projections, by the names that callers use."""

from ..numerics.checks import one_of
from .gram import Cholesky, GramSolve
from .gram_schmidt import GramSchmidt
from .projection import NoRefit, Projection
from .target import DataVector, Target

PROJECTIONS = ("gram-schmidt", "cholesky", "gram", "none")


def make_projection(name: str | None, target: Target, steps: int) -> Projection:
    """Without a name, the most accurate projection that the target allows."""
    name = name or ("gram-schmidt" if isinstance(target, DataVector) else "cholesky")
    match one_of("projection", name, PROJECTIONS):
        case "none":
            return NoRefit(target)
        case "gram":
            return GramSolve(target, steps)
        case "cholesky":
            return Cholesky(target, steps)
    if not isinstance(target, DataVector):
        raise ValueError('Gram–Schmidt needs a data vector, and this run has none: use projection="cholesky".')
    return GramSchmidt(target, steps)
