"""Folding corrections into a model without its training data.

A model keeps anchors: the features and labels of a sample of its training pairs. A correction reaches as far as the
nearest anchor with another label, so it mends its own kind of sentence and leaves the rest alone.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace

import msgspec
import numpy as np
import safetensors.numpy
from scipy.optimize import minimize
from scipy.special import expit

from relwhy.errors import InputError
from relwhy.reader.arrays import Bools, Floats, Ints
from relwhy.reader.columns import Columns, is_flipped
from relwhy.reader.config import Config
from relwhy.reader.folder import ANCHORS, CORRECTIONS, MEMORY, Folder
from relwhy.reader.memory import PARTS, Memory, mirror, normalise, with_new_columns
from relwhy.reader.passages import given_words, pairs_of
from relwhy.reader.reading import Passes, Reading
from relwhy.records import Mention, Span

MARGIN = 4.0  # In logits, by which a corrected label leads.
MIN_RADIUS = 1e-4
DETECTOR_DECAY = 0.003
SETTLED = 1e-4  # A step that gains less than this share of the loss ends the detectors' fit.


def pack_anchors(readings: Sequence[Reading], columns: Ints) -> bytes:
    arrays = {"columns": columns}
    for part, (_, features) in zip(PARTS, readings, strict=True):
        centre = features.mean(axis=0)
        shifted = features - centre
        points = np.round(127 * shifted / (np.abs(shifted).max(axis=1, keepdims=True) + 1e-9)).astype(np.int8)
        arrays |= {f"{part}.centre": centre, f"{part}.points": points}
    return safetensors.numpy.save(arrays)


def fold_in(base: Folder, passes: Passes, config: Config, new: Sequence[Mention]) -> tuple[Config, dict[str, bytes]]:
    """The config and files of `base` with more corrections. `passes` runs its network without the earlier ones."""
    for mention in new:
        if len(mention.labels) > 1 and not config.several:
            raise InputError(f"This model gives a pair one label, but {mention.text!r} has several. Keep one.")
    latest = {(m.text, m.head.start, m.head.end, m.tail.start, m.tail.end): m for m in (*base.corrections(), *new)}
    mentions = [word_by_word(mention) for mention in latest.values()]
    pairs = pairs_of(mentions, passes.vocabulary)
    sentence, chosen, _ = passes.sentences(pairs, config.max_words)
    words = [own if m.rationale is None else given_words(m) for m, own in zip(mentions, chosen, strict=True)]

    columns = Columns(config)
    target = np.array([columns.target(mention) for mention in mentions])
    known = np.array([columns.known(is_flipped(mention)) for mention in mentions])
    anchors = base.arrays(ANCHORS)
    arrays: dict[str, Floats] = {}
    for part, reading in zip(PARTS, (sentence, passes.rationales(pairs, words)), strict=True):
        others = normalise(anchors[f"{part}.points"].astype(np.float32), np.zeros(1, np.float32))
        memory = fit(reading, anchors[f"{part}.centre"], others, anchors["columns"], target, known, config)
        arrays |= {f"{part}.{name}": np.ascontiguousarray(x, np.float32) for name, x in asdict(memory).items()}
    files = {MEMORY: safetensors.numpy.save(arrays), CORRECTIONS: msgspec.json.encode(mentions)}
    return msgspec.structs.replace(config, corrections=len(mentions)), base.files() | files


def word_by_word(mention: Mention) -> Mention:
    if mention.rationale is None:
        return mention
    return replace(mention, rationale=tuple(Span(a, b, mention.text[a:b]) for a, b in given_words(mention)))


def fit(
    reading: Reading, centre: Floats, anchors: Floats, labels: Ints, target: Floats, known: Bools, config: Config
) -> Memory:
    keys = normalise(reading.features, centre)
    detectors = fit_detectors(keys, anchors, target[:, reading.logits.shape[1] :] > 0)
    others, other_labels = np.vstack([anchors, keys]), np.concatenate([labels, target.argmax(axis=1)])
    distances = np.where(target[:, other_labels] > 0, 1, 1 - keys @ others.T)
    radii = np.maximum(distances.min(axis=1), MIN_RADIUS)
    logits = with_new_columns(reading.logits, keys, detectors)
    return Memory(centre, keys, radii, shortfall(logits, target > 0, known, config), detectors)


def shortfall(logits: Floats, true: Bools, known: Bools, config: Config) -> Floats:
    """The least shift that puts the true columns ahead by the margin."""
    if config.several:
        odds = logits - logits[:, :1]
        shifts = np.where(true, np.maximum(MARGIN - odds, 0), np.minimum(-MARGIN - odds, 0) * known)
        shifts[:, 0] = 0
        return shifts
    rival = np.where(known & ~true, logits, -np.inf).max(axis=1, keepdims=True)
    return np.where(true, np.maximum(rival + MARGIN - logits, 0), 0)


def fit_detectors(keys: Floats, anchors: Floats, true: Bools) -> Floats:
    """Logistic regression for all the new relations at once, with the biases last. `true` has two columns for each."""
    shape = keys.shape[1] + 1, true.shape[1] // 2
    if not true.size:
        return np.zeros(shape, np.float32)
    # Each pair counts in both orders, so that a detector learns the direction too.
    points = np.vstack([keys, mirror(keys), anchors, mirror(anchors)])
    inputs = np.pad(points, ((0, 0), (0, 1)), constant_values=1)
    truth = np.pad(np.vstack([true[:, ::2], true[:, 1::2]]), ((0, 2 * len(anchors)), (0, 0)))

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(shape).astype(np.float32)
        odds, decay = inputs @ weights, DETECTOR_DECAY * weights
        decay[-1] = 0
        value = (np.logaddexp(0, odds) - truth * odds).sum(dtype=float) + np.vdot(decay, weights) / 2
        return value, (inputs.T @ (expit(odds) - truth) + decay).ravel()

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"ftol": SETTLED})
    return np.asarray(found.x.reshape(shape), np.float32)
