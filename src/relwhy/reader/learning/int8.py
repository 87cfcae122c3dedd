"""Eight-bit layers for export, and the way back to floats for further training."""

import copy
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from relwhy.reader.learning.network import Network

LEVELS = 127
PACKED_FROM = 20_000  # Weights in a layer outside the text encoder.
OUTLIER = 8  # Times the median channel's peak.


def quantise(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Integers, and a scale for each row."""
    scale = weight.detach().abs().amax(1).clamp(min=1e-12) / levels
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class IntegerProduct(torch.autograd.Function):
    """Values between -1 and 1, rounded to eight bits, times integer weights."""

    @staticmethod
    def forward(ctx: Any, values: Tensor, matrix: Tensor, scale: Tensor) -> Tensor:
        return (values * LEVELS).round() / LEVELS @ matrix.float() * scale

    @staticmethod
    def symbolic(graph: Any, values: Any, matrix: Any, scale: Any) -> Any:
        step = graph.op("Constant", value_t=torch.tensor(1 / LEVELS))
        zero = graph.op("Constant", value_t=torch.tensor(128, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", values, step, zero)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, matrix, step, scale, zero)
        return product.setType(values.type().with_sizes([None] * values.type().dim()))


class PackedLinear(nn.Module):
    """Stored in eight bits, computed in floats."""

    levels = LEVELS
    matrix: Tensor
    scale: Tensor

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        rows, scale = quantise(weight, self.levels)
        self.register_buffer("matrix", rows.T.contiguous())
        self.register_buffer("scale", scale)
        self.bias = bias

    def forward(self, values: Tensor) -> Tensor:
        return self.product(values) if self.bias is None else self.product(values) + self.bias

    def product(self, values: Tensor) -> Tensor:
        return values @ (self.matrix.float() * self.scale)


class Int8Linear(PackedLinear):
    """Each token is scaled by its own largest value, so its result cannot depend on the rest of the batch.

    A few huge input channels would leave the others too few levels, so their range is shared with the weights
    (Xiao et al., SmoothQuant).
    """

    levels = 63  # Without VNNI, x86 adds two 8-bit products in 16 bits. Seven-bit weights cannot overflow there.
    damping: Tensor | None

    def __init__(self, layer: nn.Linear, peaks: Tensor | None) -> None:
        damping = None
        if peaks is not None and peaks.max() > OUTLIER * peaks.median():
            damping = (layer.weight.abs().amax(0).clamp(min=1e-3) / peaks.clamp(min=1e-3)).sqrt()
        super().__init__(layer.weight if damping is None else layer.weight / damping, layer.bias)
        self.register_buffer("damping", damping)

    def product(self, values: Tensor) -> Tensor:
        values = values if self.damping is None else values * self.damping
        peak = values.abs().amax(-1, keepdim=True) + 1e-9
        product: Tensor = IntegerProduct.apply(values / peak, self.matrix, self.scale)  # type: ignore[no-untyped-call]
        return product * peak


class Int8Table(nn.Module):
    rows: Tensor
    scale: Tensor

    def __init__(self, table: nn.Embedding) -> None:
        super().__init__()
        rows, scale = quantise(table.weight, LEVELS)
        self.register_buffer("rows", rows)
        self.register_buffer("scale", scale)
        self.embedding_dim = table.embedding_dim

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids].float() * self.scale[ids][..., None]


@contextmanager
def watch_peaks(network: Network) -> Iterator[dict[str, Tensor]]:
    """The largest value of each input channel that each layer of the text encoder meets inside the block."""
    peaks: dict[str, Tensor] = {}

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        met = inputs[0].abs().flatten(0, -2).amax(0).cpu()
        peaks[name] = met.maximum(peaks.get(name, met))

    with ExitStack() as hooks:
        for name, layer in network.text.named_modules(prefix="text"):
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(partial(note, name)))
        yield peaks


def to_int8(network: Network, peaks: dict[str, Tensor]) -> Network:
    """A copy whose text encoder computes in eight bits."""
    small = copy.deepcopy(network).cpu().eval().requires_grad_(False)
    small.text.set_submodule("table", Int8Table(small.text.table))
    for name, layer in list(small.named_modules()):
        if isinstance(layer, nn.Linear) and name.startswith("text."):
            small.set_submodule(name, Int8Linear(layer, peaks.get(name)))
        elif isinstance(layer, nn.Linear) and layer.weight.numel() >= PACKED_FROM:
            small.set_submodule(name, PackedLinear(layer.weight, layer.bias))
    return small


def to_floats(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    floats = dict(weights)
    for name in weights:
        layer, _, kind = name.rpartition(".")
        if kind in ("matrix", "rows"):
            rows = floats.pop(name).T if kind == "matrix" else floats.pop(name)
            floats[f"{layer}.weight"] = rows * floats.pop(f"{layer}.scale")[:, None] * floats.pop(f"{layer}.damping", 1)
    return floats
