"""A progress bar that stays out of sight unless the work is long."""

from collections.abc import Iterable

from tqdm import tqdm


def with_progress[T](work: Iterable[T], total: int, unit: str) -> Iterable[T]:
    return tqdm(work, total=total, unit=unit, delay=2, leave=False)
