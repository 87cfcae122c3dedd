import torch
from torch import nn

from relwhy.reader.learning.int8 import Int8Linear, to_floats


def test_one_huge_channel_does_not_drown_the_others():
    torch.manual_seed(0)
    layer, values = nn.Linear(64, 32).requires_grad_(False), torch.randn(100, 64)
    values[:, 0] *= 100
    layer.weight[:, 0] /= 100
    plain, damped = Int8Linear(layer, None), Int8Linear(layer, values.abs().amax(0))
    assert (damped(values) - layer(values)).std() < (plain(values) - layer(values)).std() / 3
    assert torch.allclose(to_floats(damped.state_dict(prefix="layer."))["layer.weight"], layer.weight, atol=0.005)
