"""Making a network: new from a backbone, or again from a model's config."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from relwhy.errors import InputError
from relwhy.labels import labels_of
from relwhy.reader.columns import Columns
from relwhy.reader.config import Config
from relwhy.reader.folder import WEIGHTS, Folder
from relwhy.reader.learning.encoders import TextEncoder, Transformer, WordVectors
from relwhy.reader.learning.int8 import to_floats
from relwhy.reader.learning.network import Network
from relwhy.reader.presets import Settings
from relwhy.reader.tokens import Vocabulary
from relwhy.records import Mention

DROPOUTS = ("hidden_dropout_prob", "attention_probs_dropout_prob", "dropout", "attention_dropout")


def new_encoder(settings: Settings, texts: Sequence[str]) -> tuple[TextEncoder, Tokenizer, int, dict[str, Any]]:
    """A pretrained text encoder, its tokenizer, the id that hides a word, and how to build the encoder again."""
    model = None
    if Path(settings.backbone).is_file():
        from relwhy.reader.learning.vectors import read_vectors  # Gensim is slow to import.

        table, tokenizer = read_vectors(Path(settings.backbone), texts)
        mask_id = 0
    else:
        model, tokenizer, mask_id = download(settings.backbone, settings.layers)
        table = model.get_input_embeddings()
    if model is None or settings.word_vectors:
        table.weight.data /= 3 * table.weight.std()  # The scale that the GRU and the CNN start out for.
        return WordVectors(table, settings.dropout), tokenizer, mask_id, {"vectors": list(table.weight.shape)}
    described = {key: value for key, value in model.config.to_dict().items() if key != "_name_or_path"}
    architecture = {"transformer": described, "rationale_layers": settings.rationale_layers}
    return Transformer(model, settings.rationale_layers), tokenizer, mask_id, architecture


def download(name: str, layers: int | None = None) -> tuple[Any, Tokenizer, int]:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        # Drawing dropout masks takes a quarter of a step on a CPU; dropping whole words does the job for nothing.
        config.update({key: 0.0 for key in DROPOUTS if hasattr(config, key)})
        config.num_hidden_layers = layers or config.num_hidden_layers
        model = AutoModel.from_pretrained(name, config=config, dtype="float32", trust_remote_code=False)
        wrapper = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot load the backbone {name!r}: {str(error).splitlines()[0]} "
            f"Give a word-vector file, a model folder or a hub id; with a network, run: hf download {name}"
        ) from error
    return model, wrapper.backend_tokenizer, wrapper.mask_token_id or wrapper.unk_token_id or 0


def empty_encoder(architecture: dict[str, Any], dropout: float) -> TextEncoder:
    if "vectors" in architecture:
        return WordVectors(nn.Embedding(*architecture["vectors"]), dropout)
    model = AutoModel.from_config(AutoConfig.for_model(**architecture["transformer"]))
    return Transformer(model, architecture["rationale_layers"])


def new_network(encoder: TextEncoder, config: Config, dropout: float) -> Network:
    network = Network(encoder, len(Columns(config).relations), len(config.types), dropout, config.has_tagger)
    if config.several:  # Most columns are false; start there instead of spending the first steps on it.
        for labeller in (network.from_sentence, network.from_rationale):
            labeller.out.bias.data[0] = labeller.out.bias.new_tensor(len(config.labels) + 1).log() + 1
    return network


def start_afresh(mentions: Sequence[Mention], settings: Settings, none_label: str | None) -> tuple[Network, Vocabulary]:
    encoder, tokenizer, mask_id, architecture = new_encoder(settings, [mention.text for mention in mentions])
    labels, none_label = labels_of(mentions, none_label)
    entities = {entity for mention in mentions for entity in (mention.head, mention.tail, *mention.entities)}
    config = Config(
        preset=settings.name,
        backbone=Path(settings.backbone).name if Path(settings.backbone).exists() else settings.backbone,
        architecture=architecture,
        labels=labels,
        none_label=none_label,
        several=any(len(mention.labels) > 1 or mention.entities for mention in mentions),
        types=tuple(sorted({entity.type for entity in entities if entity.type})),
        has_tagger=all(mention.entities for mention in mentions),
        mask_id=mask_id,
        margin=settings.margin,
        max_words=settings.max_words,
    )
    return new_network(encoder, config, settings.dropout), Vocabulary(tokenizer, config)


def start_from(base: Folder, config: Config, dropout: float) -> tuple[Network, Vocabulary]:
    """A model's network in floats again, with fresh outputs for the relations that `config` adds."""
    network = new_network(empty_encoder(config.architecture, dropout), config, dropout)
    stored = to_floats({name: torch.tensor(array) for name, array in base.arrays(WEIGHTS).items()})
    for name, tensor in network.state_dict().items():
        tensor[: len(stored[name])] = stored[name]
    return network, Vocabulary(base.tokenizer(), config)
