"""What the demonstrations say, beside computations that share no code with the package."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in ("interval", "ksvd", "pursuit", "reading", "square")))
