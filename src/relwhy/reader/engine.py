"""Running a network's graphs on batches of equal length.

Without padding there is no mask to compute, and a text's result cannot depend on its batch-mates.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from relwhy.reader.arrays import Floats, Ints
from relwhy.reader.tokens import Bounds

BATCH_TOKENS = 384  # Small enough for a layer's activations to stay in the processor's cache.

Row = tuple[Ints, Sequence[Bounds]]
Run = Callable[[str, Ints, Ints], Sequence[Floats]]


def stack_bounds(rows: Sequence[Row]) -> Ints:
    """[rows, pairs, 4]; a row with fewer pairs than others repeats its first."""
    most = max(len(bounds) for _, bounds in rows)
    return np.array([[*bounds, *[bounds[0]] * (most - len(bounds))] for _, bounds in rows], dtype=np.int64)


class Engine:
    def __init__(self, run: Run, threads: int = 1) -> None:
        self.run = run
        self.threads = threads

    def __call__(self, graph: str, rows: Sequence[Row]) -> list[tuple[Floats, ...]]:
        """Each row's outputs, in order."""
        by_length = defaultdict(list)
        for number, (tokens, _) in enumerate(rows):
            by_length[len(tokens)].append(number)
        batches = []
        for length, numbers in sorted(by_length.items(), reverse=True):
            size = max(1, BATCH_TOKENS // length)
            batches += [numbers[start : start + size] for start in range(0, len(numbers), size)]
        results: dict[int, tuple[Floats, ...]] = {}
        with ThreadPoolExecutor(self.threads) as pool:
            spread = pool.map if self.threads > 1 and len(batches) > 1 else map
            for outputs in spread(partial(self._batch, graph, rows), batches):
                results |= outputs
        return [results[number] for number in range(len(rows))]

    def _batch(self, graph: str, rows: Sequence[Row], numbers: list[int]) -> dict[int, tuple[Floats, ...]]:
        batch = [rows[number] for number in numbers]
        outputs = self.run(graph, np.stack([tokens for tokens, _ in batch]), stack_bounds(batch))
        return dict(zip(numbers, zip(*outputs, strict=True), strict=True))
