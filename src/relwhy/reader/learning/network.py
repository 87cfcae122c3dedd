"""The Generator, the Selector and the Encoder, over any text encoder.

`tokens` is [rows, tokens, 4] and `bounds` is [rows, pairs, 4], as `relwhy.reader.tokens` describes them.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu

from relwhy.reader.learning.encoders import TextEncoder
from relwhy.reader.learning.layout import Layout
from relwhy.reader.tokens import SHAPES, Role

HIDDEN = 384
SCORER_WIDTH = 64
FARTHEST = 12


def mean_over(states: Tensor, start: Tensor, end: Tensor) -> Tensor:
    place = torch.arange(states.shape[1], device=states.device)
    inside = ((place >= start[..., None]) & (place < end[..., None])).to(states.dtype)
    return (inside / inside.sum(-1, keepdim=True)) @ states


class WordScorer(nn.Module):
    """A score for every token and pair, from the token's state, the two entities and its distance from each."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.word = nn.Linear(width, SCORER_WIDTH)
        self.pair = nn.Linear(2 * width, SCORER_WIDTH)
        self.after_first = nn.Embedding(2 * FARTHEST + 1, SCORER_WIDTH)
        self.before_second = nn.Embedding(2 * FARTHEST + 1, SCORER_WIDTH)
        self.score = nn.Linear(SCORER_WIDTH, 1)
        for table in (self.after_first, self.before_second):
            nn.init.normal_(table.weight, std=0.2)

    def forward(self, states: Tensor, entities: Tensor, bounds: Tensor) -> Tensor:
        place = torch.arange(states.shape[1], device=states.device)
        after, before = (
            distance.clamp(-FARTHEST, FARTHEST) + FARTHEST
            for distance in (place - bounds[..., 1:2], bounds[..., 2:3] - place)
        )
        table = (self.after_first.weight[:, None] + self.before_second.weight).flatten(0, 1)  # One look-up for both.
        hidden = embedding(after * (2 * FARTHEST + 1) + before, table)
        hidden = hidden + self.word(states)[:, None] + self.pair(entities)[:, :, None]
        scores: Tensor = self.score(gelu(hidden))[..., 0].float()
        return scores


class Labeller(nn.Module):
    """One part of the Encoder. The same weights score both directions of a relation, with the entities swapped."""

    def __init__(self, width: int, relations: int, dropout: float, many_pairs: bool) -> None:
        super().__init__()
        self.attention = WordScorer(width)
        self.layout = Layout(width, HIDDEN) if many_pairs else None
        self.dropout = nn.Dropout(dropout)
        self.hidden = nn.Linear(3 * width, HIDDEN)
        self.out = nn.Linear(HIDDEN, 1 + relations)

    def forward(self, first: Tensor, second: Tensor, context: Tensor, layout: Tensor | int) -> tuple[Tensor, Tensor]:
        features = torch.cat([first, second, context], -1)
        both = torch.stack([features, torch.cat([second, first, context], -1)], -2)
        hidden = gelu(self.hidden(self.dropout(both)) + layout)
        logits = self.out(hidden).float().transpose(2, 3)  # [..., 1 + relations, 2]
        return torch.cat([logits[:, :, :1].mean(-1), logits[:, :, 1:].flatten(2)], -1), features.float()


class Network(nn.Module):
    def __init__(self, text: TextEncoder, relations: int, types: int, dropout: float, many_pairs: bool) -> None:
        super().__init__()
        self.text = text
        text.table.requires_grad_(False)  # Words that training never saw stay comparable with those it did.
        self.hints = nn.ModuleList(nn.Embedding(n, text.table.embedding_dim) for n in (len(Role), 1 + types, SHAPES))
        for hint in self.hints.parameters():
            nn.init.zeros_(hint)
        self.generator = WordScorer(text.width)
        self.selector = WordScorer(text.width)
        self.from_sentence = Labeller(text.width, relations, dropout, many_pairs)
        self.from_rationale = Labeller(text.width, relations, dropout, many_pairs=False)
        self.tags = nn.Linear(text.width, 1 + 2 * max(types, 1))

    def sentence(
        self, tokens: Tensor, bounds: Tensor, mask: Tensor | None = None, only: Tensor | None = None
    ) -> tuple[Tensor, ...]:
        """Each pair's logits and features, then its words' scores and gains. `only` limits those to one pair a row."""
        states = self._states(tokens, mask, short=False)
        logits, features = self._label(self.from_sentence, states, tokens, bounds, mask)
        entities = features[..., : 2 * self.text.width]
        if only is not None:
            entities, bounds = (x.take_along_dim(only[:, None, None], 1) for x in (entities, bounds))
        return logits, features, self.generator(states, entities, bounds), self.selector(states, entities, bounds)

    def rationale(self, tokens: Tensor, bounds: Tensor, mask: Tensor | None = None) -> tuple[Tensor, ...]:
        return self._label(self.from_rationale, self._states(tokens, mask, short=True), tokens, bounds, mask)

    def tagger(self, tokens: Tensor, bounds: Tensor, mask: Tensor | None = None) -> tuple[Tensor, ...]:
        return (self.tags(self._states(tokens, mask, short=False)).float(),)

    def _states(self, tokens: Tensor, mask: Tensor | None, short: bool) -> Tensor:
        vectors = self.text.table(tokens[..., 0])
        for number, hint in enumerate(self.hints, 1):
            vectors = vectors + hint(tokens[..., number])
        states: Tensor = self.text(vectors, mask, short)
        return states

    def _label(
        self, labeller: Labeller, states: Tensor, tokens: Tensor, bounds: Tensor, mask: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        first = mean_over(states, bounds[..., 0], bounds[..., 1])
        second = mean_over(states, bounds[..., 2], bounds[..., 3])
        attention = labeller.attention(states, torch.cat([first, second], -1), bounds)
        if mask is not None:
            attention = attention.masked_fill(~mask[:, None], -1e4)
        layout = labeller.layout(states, first, second, tokens, bounds) if labeller.layout else 0
        logits, features = labeller(first, second, self.text.pool(states, attention), layout)
        return logits, features
