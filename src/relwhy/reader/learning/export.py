"""From a network in eight bits to the files that ONNX Runtime reads."""

import io
import warnings

import onnx
import safetensors.numpy
import torch
from msgspec.structs import replace
from torch import Tensor, nn

from relwhy.reader.config import Config
from relwhy.reader.folder import TOKENIZER, WEIGHTS
from relwhy.reader.learning.network import Network
from relwhy.reader.tokens import MAX_TOKENS, Vocabulary

SHARED_FROM = 100  # Values. Smaller tensors stay inside their graph, where shape inference can see them.


class Graph(nn.Module):
    def __init__(self, network: Network, method: str) -> None:
        super().__init__()
        self.network, self.method = network, method

    def forward(self, tokens: Tensor, bounds: Tensor) -> tuple[Tensor, ...]:
        outputs: tuple[Tensor, ...] = getattr(self.network, self.method)(tokens, bounds)
        return outputs


def export(small: Network, vocabulary: Vocabulary, config: Config) -> tuple[Config, dict[str, bytes]]:
    weights = {name: tensor.contiguous().numpy() for name, tensor in small.state_dict().items()}
    files = {WEIGHTS: safetensors.numpy.save(weights), TOKENIZER: vocabulary.tokenizer.to_str().encode()}
    graphs = {}
    for name in ("sentence", "rationale", "tagger")[: 2 + config.has_tagger]:
        model = trace(Graph(small, name).eval())
        shared = []
        for tensor in model.graph.initializer:
            key = tensor.name.removeprefix("network.")
            if key in weights and weights[key].size >= SHARED_FROM:
                onnx.external_data_helper.set_external_data(tensor, WEIGHTS)
                tensor.ClearField("raw_data")
                shared.append(key)
        files[f"{name}.onnx"], graphs[name] = model.SerializeToString(), tuple(shared)
    return replace(config, graphs=graphs), files


def trace(graph: Graph) -> onnx.ModelProto:
    """The tracing exporter takes a second where torch.export takes ten, and keeps a GRU's length open."""
    # At full length, so that an encoder with local attention takes the branch that masks distant tokens.
    example = (torch.ones(2, MAX_TOKENS, 4).long() * torch.tensor([1, 0, 0, 0]), torch.arange(1, 5).repeat(2, 3, 1))
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph,
            example,
            buffer,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=20,
            do_constant_folding=False,
            input_names=["tokens", "bounds"],
            dynamic_axes={"tokens": {0: "rows", 1: "length"}, "bounds": {0: "rows", 1: "pairs"}},
        )
    return onnx.load_from_string(buffer.getvalue())
