"""Vectors for stretches of text, from a frozen sentence encoder. Each text is read once, and its vectors are kept."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from relwhy.errors import InputError

Vectors: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Stretch: TypeAlias = tuple[str, int, int]
Progress: TypeAlias = Callable[[int, int], None]

MODEL = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_WINDOW = 256
_BATCH = 500


def whole(text: str) -> Stretch:
    return text, 0, len(text)


def unit(vectors: NDArray[Any]) -> Vectors:
    vectors = vectors.astype(np.float32)
    vectors /= np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-9
    return vectors


def encode(
    stretches: Sequence[Stretch], kept: Path | None = None, progress: Progress | None = None
) -> NDArray[np.int8]:
    """The direction of each stretch's mean state, read in its whole text. `kept` is a file of earlier results."""
    keys = [blake2b(ascii((MODEL, stretch)).encode(), digest_size=12).digest() for stretch in stretches]
    with _opened(kept) as db:
        found: dict[bytes, bytes] = {}
        for at in range(0, len(keys), _BATCH):
            batch = keys[at : at + _BATCH]
            found.update(db.execute(f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(batch))})", batch))
        missing: dict[str, dict[bytes, tuple[int, int]]] = {}
        for key, (text, start, end) in zip(keys, stretches, strict=True):
            if key not in found:
                missing.setdefault(text, {})[key] = start, end
        for done, vectors in _read_all(list(missing.items())):
            found.update(vectors)
            with db:
                db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())
            if progress:
                progress(done, len(missing))
    return np.frombuffer(b"".join(found[key] for key in keys), np.int8).reshape(-1, WIDTH)


@contextmanager
def _opened(kept: Path | None) -> Iterator[sqlite3.Connection]:
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(kept or ":memory:", timeout=60)) as db:
            db.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)")
            yield db
    except sqlite3.DatabaseError as error:
        raise OSError(
            f"{kept}: {error}. Check the disk's space. The file is only a cache, and may be deleted."
        ) from error


def _read_all(texts: list[tuple[str, dict[bytes, tuple[int, int]]]]) -> Iterator[tuple[int, dict[bytes, bytes]]]:
    if not texts:
        return
    from relwhy.reader.runtime import all_cores

    _model()
    with ThreadPoolExecutor(all_cores()) as pool:
        for at in range(0, len(texts), _BATCH):
            batch = texts[at : at + _BATCH]
            yield at + len(batch), dict(item for read in pool.map(lambda job: _read(*job), batch) for item in read)


def _read(text: str, spans: dict[bytes, tuple[int, int]]) -> list[tuple[bytes, bytes]]:
    """One text a run: the model quantises each batch as a whole, so batch-mates would change its vectors."""
    session, tokenizer = _model()
    first = tokenizer.encode(text)
    states, offsets = [], []
    for window in (first, *first.overflowing):
        ids = np.array([window.ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states.append(session.run(None, inputs)[0][0])
        offsets += window.offsets
    (starts, ends), bounds = np.array(offsets).T, np.array(list(spans.values()))
    inside = (starts < bounds[:, 1:]) & (ends > bounds[:, :1])
    inside[~inside.any(axis=1) | (bounds[:, 1] - bounds[:, 0] == len(text))] = True
    sums = inside.astype(np.float32) @ np.concatenate(states)
    rounded = np.rint(127 * sums / np.abs(sums).max(axis=1, keepdims=True)).astype(np.int8)
    return list(zip(spans, map(bytes, rounded), strict=True))


@cache
def _model() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    weights, vocabulary = map(_download, _FILES)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokenizer = Tokenizer.from_file(vocabulary)
    tokenizer.no_padding()
    tokenizer.enable_truncation(_WINDOW)
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"]), tokenizer


def _download(file: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(MODEL, file), str):
        return cached
    try:
        return hf_hub_download(MODEL, file)
    except OSError as error:
        raise InputError(
            f"Learning needs the text encoder {MODEL} (24 MB), which could not be downloaded. "
            f"With a connection, run: hf download {MODEL} {' '.join(_FILES)}"
        ) from error
