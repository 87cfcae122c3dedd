"""What a user may say about a training run."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypedDict


class TrainOptions(TypedDict, total=False):
    preset: str  # fast, accurate or paper
    backbone: str | None  # A hub id, a model folder or a word-vector file.
    base: str | Path | None  # A model to start from.
    teacher: str | Path | None  # A model to imitate.
    none_label: str | None
    cues: Mapping[str, Sequence[str]] | None  # Words that signal each relation.
    max_words: int | None
    epochs: int | None
    seed: int
    threads: int | None
    credit: str | None  # Who made the data, for the model card.
    overwrite: bool
    progress: Callable[[int, int], None] | None  # Called with the steps done and the steps in all.
