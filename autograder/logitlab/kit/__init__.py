"""The public checks. A release copies this package, so it needs only NumPy and holds no secret."""

from .checks import Checks
from .examples import Call, edge, example
from .values import as_array, as_parts, assert_matches, require

__all__ = ["Call", "Checks", "as_array", "as_parts", "assert_matches", "edge", "example", "require"]
