"""One round of the Generator and the Selector against the random adversary (equations 4 to 8)."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from relwhy.reader import selection
from relwhy.reader.arrays import Floats
from relwhy.reader.engine import Row, stack_bounds
from relwhy.reader.learning import losses
from relwhy.reader.learning.examples import Example, Group
from relwhy.reader.learning.network import Network
from relwhy.reader.presets import Settings
from relwhy.reader.tokens import Role, Vocabulary

CHOICE_WEIGHT = 0.1  # Of the Generator's and the Selector's losses, which are noisy, in the shared text encoder.
MASKED_SHARE = 0.5  # Of rounds played with the entities hidden, so that the words must carry the label.
BETWEEN_LEAN = 1.5  # The adversary's log-odds for a word between the entities.
TEMPERATURE = 0.3  # Of the shares that the Selector learns: a near tie between two sets should teach it little.
CHUNK_TOKENS = 300

Play = tuple[Example, list[int], bool]  # An example, the words to read, and whether its entities are hidden.


def pad(rows: Sequence[Row], device: torch.device) -> tuple[Tensor, Tensor, Tensor]:
    """Tokens, bounds and mask."""
    tokens = pad_sequence([torch.from_numpy(tokens) for tokens, _ in rows], batch_first=True)
    mask = torch.arange(tokens.shape[1]) < torch.tensor([len(tokens) for tokens, _ in rows])[:, None]
    return tokens.to(device), torch.from_numpy(stack_bounds(rows)).to(device), mask.to(device)


class Game:
    def __init__(self, network: Network, vocabulary: Vocabulary, settings: Settings) -> None:
        self.network = network
        self.vocabulary = vocabulary
        self.settings = settings
        self.device = network.tags.weight.device
        self.sizes = range(settings.max_words + 1)

    def loss(self, batch: Sequence[Group], rng: np.random.Generator) -> Tensor:
        """Equation 7, averaged over a batch."""
        picked = [self.pick_player(group, rng) for group in batch]
        logits, scores, gains = self.read_sentences(batch, picked, rng)
        rows = rng.permutation(len(batch))[: math.ceil(self.settings.played * len(batch))].tolist()
        played = self.play([batch[row][picked[row]] for row in rows], scores[rows], gains[rows], rng)
        labelled = self.label_loss(logits, [example for group in batch for example in group])
        return (labelled.sum() + played.sum() / self.settings.played) / len(batch)

    def read_sentences(self, batch: Sequence[Group], picked: list[int], rng: np.random.Generator) -> tuple[Tensor, ...]:
        """Every pair's logits, and the word scores and gains of the pair picked from each passage."""
        rows = [(group[0].pair.passage.tokens, [example.pair.bounds for example in group]) for group in batch]
        tokens, bounds, mask = pad(rows, self.device)
        dropped = torch.from_numpy(rng.random(mask.shape) < self.settings.word_dropout).to(self.device)
        dropped[:, 0] = False
        tokens[..., 0][dropped & (tokens[..., 1] != Role.MARKER)] = self.vocabulary.config.mask_id
        tokens[..., 2][torch.from_numpy(rng.random(len(rows)) < 0.1)] = 0  # Users' entities may have no types.
        logits, _, scores, gains = self.network.sentence(tokens, bounds, mask, bounds.new_tensor(picked))
        real = torch.arange(bounds.shape[1]) < torch.tensor([len(group) for group in batch])[:, None]
        return logits[real], scores[:, 0], gains[:, 0]

    def pick_player(self, group: Group, rng: np.random.Generator) -> int:
        """Most often a pair with a relation or a rationale label."""
        return int(np.argmax([0.7 * x.related + (x.rationale is not None) for x in group] + rng.random(len(group))))

    def play(self, examples: list[Example], scores: Tensor, gains: Tensor, rng: np.random.Generator) -> Tensor:
        hidden = (rng.random(len(examples)) < MASKED_SHARE).tolist()
        own = [self.sample(x, row, rng) for x, row in zip(examples, scores.detach().cpu().numpy(), strict=True)]
        rival = [self.sample_at_random(example, rng) for example in examples]
        own_worth, rival_worth = self.judge(examples, own, rival, hidden)
        wins, won = own_worth >= rival_worth, own_worth.amax(1) >= rival_worth.amax(1)
        own_sets, rival_sets = self.as_sets(own, scores), self.as_sets(rival, scores)
        set_scores = (own_sets.float() * gains[:, None]).sum(-1)
        for number, example in enumerate(examples):
            if example.rationale is not None:
                wins[number] = won[number] = True
                own_worth[number, min(len(example.rationale), self.settings.max_words)] = -losses.ABSENT
                own_sets[number] = False
                own_sets[number, :, example.rationale] = True

        weights = losses.penalties(own_worth.argmax(1), len(self.sizes), self.settings.penalty)
        words = self.as_mask([list(example.pair.passage.words) for example in examples], scores)
        choice = losses.generator_loss(scores, words, own_sets[:, 1:], rival_sets[:, 1:], wins[:, 1:], weights[:, 1:])
        choice = choice + losses.selector_loss(set_scores, (own_worth / TEMPERATURE).softmax(1), won)

        # The Encoder learns from one set size per pair, drawn by its weight: equation 6's sum for less work.
        drawn = torch.multinomial(weights, 1)
        sizes = drawn[:, 0].tolist()
        plays = [(x, side[i][: sizes[i]], hidden[i]) for side in (own, rival) for i, x in enumerate(examples)]
        own_loss, rival_loss = self.read_reasons(plays).view(2, -1)
        labels = len(self.vocabulary.config.labels)
        encoder = losses.encoder_loss(own_loss, rival_loss, wins.gather(1, drawn)[:, 0], self.settings.rivalry, labels)
        return CHOICE_WEIGHT * choice + encoder / 2

    def sample(self, example: Example, scores: Floats, rng: np.random.Generator) -> list[int]:
        """Equation 4: a word is drawn when its score beats logistic noise. A rationale label overrules the draw."""
        noisy = (scores + rng.logistic(size=len(scores))).astype(np.float32)
        noisy[example.rationale or []] += 1000
        return selection.rank(example.pair, noisy, self.settings.max_words)

    def sample_at_random(self, example: Example, rng: np.random.Generator) -> list[int]:
        pair = example.pair
        scores = rng.gumbel(size=len(pair.passage.tokens)).astype(np.float32)
        scores[[word for word, at in pair.passage.words.items() if selection.is_between(pair, at)]] += BETWEEN_LEAN
        return selection.rank(pair, scores, self.settings.max_words)

    @torch.no_grad()
    def judge(
        self, examples: list[Example], own: list[list[int]], rival: list[list[int]], hidden: list[bool]
    ) -> Tensor:
        """[2, pairs, sets]: the log-probability that each side's words give the label, less their cost."""
        keys = [(i, *sorted(side[i][:j])) for side in (own, rival) for i in range(len(examples)) for j in self.sizes]
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        plays = [(examples[i], words, hidden[i]) for i, *words in numbers]
        costs = torch.tensor(
            [selection.cost(x.pair, x.pair.ranges(words)) for x, words, _ in plays], device=self.device
        )
        self.network.eval()
        worth = -self.read_reasons(plays) - costs
        self.network.train()
        return worth[[numbers[key] for key in keys]].view(2, len(examples), -1)

    def read_reasons(self, plays: Sequence[Play]) -> Tensor:
        """The label's loss from the entities and the words alone, read in chunks of like length."""
        inputs = [x.pair.alone(x.pair.ranges(words), self.vocabulary, masked=hidden) for x, words, hidden in plays]
        order = np.argsort([len(tokens) for tokens, _ in inputs], kind="stable")
        chunks = np.array_split(order, min(len(order), 1 + sum(len(tokens) for tokens, _ in inputs) // CHUNK_TOKENS))
        rows = ([(inputs[number][0], [inputs[number][1]]) for number in chunk] for chunk in chunks)
        logits = torch.cat([self.network.rationale(*pad(chunk, self.device))[0][:, 0] for chunk in rows])
        return self.label_loss(logits[order.argsort()], [example for example, _, _ in plays])

    def label_loss(self, logits: Tensor, examples: Sequence[Example]) -> Tensor:
        target = torch.from_numpy(np.stack([example.target for example in examples])).to(self.device)
        known = torch.from_numpy(np.stack([example.known for example in examples])).to(self.device)
        return losses.label_loss(logits, target, known, self.vocabulary.config.several)

    def as_sets(self, rankings: list[list[int]], like: Tensor) -> Tensor:
        return torch.stack([self.as_mask([ranked[:size] for ranked in rankings], like) for size in self.sizes], 1)

    def as_mask(self, chosen: list[list[int]], like: Tensor) -> Tensor:
        mask = np.zeros(like.shape, bool)
        for row, words in zip(mask, chosen, strict=True):
            row[words] = True
        return torch.from_numpy(mask).to(self.device)
