"""The swappable part of the network: from token vectors to contextual states."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn


class Transformer(nn.Module):
    """Any Hugging Face encoder. A rationale is short, so its first few layers are enough to read one."""

    def __init__(self, model: Any, rationale_layers: int) -> None:
        super().__init__()
        self.table: nn.Embedding = model.get_input_embeddings()
        model.set_input_embeddings(nn.Embedding(1, self.table.embedding_dim))
        model.pooler = None
        self.model = model
        self.width: int = model.config.hidden_size
        self.rationale_layers = rationale_layers

    def forward(self, vectors: Tensor, mask: Tensor | None, short: bool) -> Tensor:
        with self._first_layers(self.rationale_layers if short else None):
            states: Tensor = self.model(inputs_embeds=vectors, attention_mask=mask).last_hidden_state
        return states

    def pool(self, states: Tensor, attention: Tensor) -> Tensor:
        return attention.softmax(-1) @ states

    @contextmanager
    def _first_layers(self, count: int | None) -> Iterator[None]:
        stacks = [
            (parent, name, layers)
            for parent in self.model.modules()
            for name, layers in parent.named_children()
            if isinstance(layers, nn.ModuleList) and len(layers) == self.model.config.num_hidden_layers
        ]
        for parent, name, layers in stacks:
            setattr(parent, name, layers[:count])
        try:
            yield
        finally:
            for parent, name, layers in stacks:
                setattr(parent, name, layers)


class WordVectors(nn.Module):
    """The paper's encoder: word vectors, a bidirectional GRU (equation 3) and a max-pooled CNN (equation 2)."""

    UNITS = 50
    NGRAMS = (1, 3, 5)

    def __init__(self, table: nn.Embedding, dropout: float) -> None:
        super().__init__()
        self.table = table
        size = table.embedding_dim
        self.dropout = nn.Dropout(dropout)
        self.gru = nn.GRU(size, self.UNITS, batch_first=True, bidirectional=True)
        self.filters = nn.ModuleList(nn.Conv1d(size, self.UNITS, n, padding=n // 2) for n in self.NGRAMS)
        self.width = size + self.UNITS * (2 + len(self.NGRAMS))

    def forward(self, vectors: Tensor, mask: Tensor | None, short: bool) -> Tensor:
        vectors = self.dropout(vectors if mask is None else vectors * mask[..., None])
        ngrams = [conv(vectors.transpose(1, 2)).relu().transpose(1, 2) for conv in self.filters]
        return torch.cat([vectors, self.gru(vectors)[0], *ngrams], dim=-1)

    def pool(self, states: Tensor, attention: Tensor) -> Tensor:
        # Only the CNN's features are pooled, and `attention` serves only to leave out padding.
        kept = states * (attention[:, 0, :, None] > -1e3)
        learnt = kept[..., self.table.embedding_dim :].amax(1, keepdim=True)
        learnt = learnt - learnt.mean(-1, keepdim=True)  # Maxima share a large offset that swamps Adagrad's steps.
        return nn.functional.pad(learnt, (self.table.embedding_dim, 0)).expand(-1, attention.shape[1], -1)


TextEncoder = Transformer | WordVectors
