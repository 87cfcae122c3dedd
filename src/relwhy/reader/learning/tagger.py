"""Teaching the network to find entities."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from relwhy.reader.learning.examples import Group
from relwhy.reader.learning.game import Game, pad
from relwhy.reader.tagging import NO_PAIRS, pieces, tags_of

WEIGHT = 0.3  # Per word, against 1 for each pair's label.


def tagger_loss(game: Game, batch: Sequence[Group]) -> Tensor:
    texts = {group[0].pair.passage.text: group[0].entities for group in batch}
    parts = [(*piece, entities) for text, entities in texts.items() for piece in pieces(text, game.vocabulary)]
    (logits,) = game.network.tagger(*pad([(tokens, NO_PAIRS) for tokens, _, _ in parts], game.device))
    chosen = torch.cat([row[list(words)] for row, (_, words, _) in zip(logits, parts, strict=True)])
    tags = [tag for _, words, entities in parts for tag in tags_of(list(words.values()), entities, game.vocabulary)]
    return WEIGHT * cross_entropy(chosen, torch.tensor(tags, device=game.device), reduction="sum") / len(texts)
