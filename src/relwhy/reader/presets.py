"""The settings of a training run, and the three named sets of them."""

from dataclasses import dataclass

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
ROBERTA = "FacebookAI/roberta-large"


@dataclass(frozen=True)
class Settings:
    name: str
    backbone: str
    epochs: float  # For 8,000 texts; fewer texts get more.
    rate: float  # The text encoder's learning rate.
    head_rate: float
    word_vectors: bool = False  # A GRU and a CNN trained with Adagrad, in place of a transformer and AdamW.
    layers: int | None = None  # How many of the backbone's layers to keep, from the first.
    rationale_layers: int = 3  # How deep into a transformer the rationale is read.
    margin: int = 5
    max_words: int = 3  # J
    penalty: float = 0.5  # P, the weight of a candidate set that was not the best.
    rivalry: float = 0.0  # The weight of the Encoder's negative term.
    played: float = 1.0  # The share of a batch that also plays against the adversary.
    batch_size: int = 32
    dropout: float = 0.1
    word_dropout: float = 0.05


PRESETS = {
    "fast": Settings("fast", MINILM, epochs=5, rate=2e-4, head_rate=1e-3),
    "accurate": Settings("accurate", ROBERTA, 2, rate=3e-5, head_rate=5e-4, layers=20, played=0.33, batch_size=24),
    "paper": Settings("paper", MINILM, 15, 0.03, 0.03, word_vectors=True, margin=2, rivalry=1.0, dropout=0.3),
}
