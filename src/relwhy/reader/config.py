"""Everything about a trained reader but its weights and its vocabulary."""

from typing import Any

from msgspec import Struct

from relwhy.reader.arrays import Floats

FORMAT = 1


class Blend(Struct, frozen=True):
    """How logits become calibrated ones: a weight for each part of the Encoder, and a shift towards no relation."""

    sentence: float
    rationale: float
    none: float = 0.0

    def __call__(self, sentence: Floats, rationale: Floats) -> Floats:
        logits = self.sentence * sentence + self.rationale * rationale
        logits[..., 0] += self.none
        return logits


class Config(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    preset: str
    backbone: str
    architecture: dict[str, Any]
    labels: tuple[str, ...]
    none_label: str | None
    several: bool  # Labels hold independently, so a pair may have several.
    types: tuple[str, ...]
    has_tagger: bool
    mask_id: int
    margin: int  # Words read on either side of a pair.
    max_words: int
    both: Blend = Blend(0.5, 0.5)
    alone: Blend = Blend(0.0, 1.0)
    threshold: float = 0.5  # With `several`, the probability at which a label holds.
    corrections: int = 0  # How many were folded in after training.
    graphs: dict[str, tuple[str, ...]] = {}  # The weights that each graph reads.
    stamp: str = ""  # Part of the name of every other file in the folder.
