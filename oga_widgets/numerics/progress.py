"""A progress bar that stays out of sight unless the work is long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def with_progress(work: Iterable[T], total: int, unit: str) -> Iterable[T]:
    return tqdm(work, total=total, unit=unit, delay=2, leave=False)
