"""Word vectors from word2vec and GloVe files."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from gensim.models import KeyedVectors
from tokenizers import Tokenizer, models, pre_tokenizers
from torch import nn

from relwhy.errors import InputError
from relwhy.text.words import WORD

COMMON_WORDS = 100_000
UNKNOWN = "<unknown>"


def read_vectors(path: Path, texts: Sequence[str]) -> tuple[nn.Embedding, Tokenizer]:
    """The vectors of the file's first words and of those in `texts`. Row 0 stands for every other word."""
    binary = ".bin" in path.suffixes
    try:
        try:
            vectors = KeyedVectors.load_word2vec_format(str(path), binary=binary, encoding="utf-8-sig")
        except ValueError:  # GloVe's files are word2vec's text files without the first line.
            vectors = KeyedVectors.load_word2vec_format(str(path), no_header=True, encoding="utf-8-sig")
    except (ValueError, EOFError) as error:
        raise InputError(f"{path} is not a word2vec (text or .bin) or GloVe file: {error}") from error
    used = sorted({word for text in texts for word in WORD.findall(text)})
    # A word that the file has only in lower case takes that vector.
    keys = {word: word if word in vectors else word.lower() for word in [*vectors.index_to_key[:COMMON_WORDS], *used]}
    keys = {word: key for word, key in keys.items() if key in vectors}
    table = np.vstack([np.zeros(vectors.vector_size, np.float32), vectors[list(keys.values())]])
    tokenizer = Tokenizer(models.WordLevel({word: row for row, word in enumerate([UNKNOWN, *keys])}, UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return nn.Embedding.from_pretrained(torch.from_numpy(table)), tokenizer
