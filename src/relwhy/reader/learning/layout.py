"""How the two entities of a pair stand to each other.

Where one pass serves all the pairs of a sentence, the text encoder cannot know which two entities are meant. Without
this, every author in a list goes with every title.
"""

import torch
from torch import Tensor, nn

from relwhy.reader.tokens import Role

STEPS = 12  # Of the gap's length, which doubles every two steps.
MOST_SKIPPED = 4


class Layout(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.gap = nn.Embedding(STEPS + 1, 2 * hidden)
        self.skipped = nn.ModuleList(nn.Embedding(MOST_SKIPPED + 1, 2 * hidden) for _ in range(3))
        for table in self.parameters():
            nn.init.normal_(table, std=0.1)
        self.between = nn.Linear(width, hidden)
        self.sides = nn.Linear(width, 2 * hidden)

    def forward(self, states: Tensor, first: Tensor, second: Tensor, tokens: Tensor, bounds: Tensor) -> Tensor:
        """[rows, pairs, 2, hidden], for the pair in text order and the other way round."""
        place = torch.arange(states.shape[1], device=states.device)
        inside = (place >= bounds[..., 1:2]) & (place < bounds[..., 2:3])
        length = inside.sum(-1)
        places = self.gap((2 * (length + 1.01).log2()).long().clamp(max=STEPS))

        # The entities in between: all of them, those of the first one's type, and those of the second one's.
        markers, types = inside & (tokens[:, None, :, 1] == int(Role.MARKER)), tokens[..., 2]
        alike = [markers & (types[:, None] == types.gather(1, bounds[..., side])[..., None]) for side in (0, 2)]
        for table, counted in zip(self.skipped, (markers, *alike), strict=True):
            places = places + table((counted.sum(-1) // 2).clamp(max=MOST_SKIPPED))

        words = self.between((inside / length.clamp(min=1)[..., None]).to(states.dtype) @ states)
        (first_head, first_tail), (second_head, second_tail) = (self.sides(x).chunk(2, -1) for x in (first, second))
        forward, backward = places.chunk(2, -1)
        both = [forward + first_head * second_tail, backward + second_head * first_tail]
        layout: Tensor = torch.stack(both, -2) + words[:, :, None]
        return layout
