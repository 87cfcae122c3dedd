"""A fit on disk: its arrays as safetensors, and the rest as JSON."""

from dataclasses import fields
from pathlib import Path

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.features import Space
from relwhy.beliefs.guidance import Guidance, Reason
from relwhy.beliefs.questions import Verdict
from relwhy.beliefs.reading import Reading, read_table
from relwhy.beliefs.scores import Scores, entities_of
from relwhy.beliefs.sentence_model import SentenceModel
from relwhy.beliefs.table import Table
from relwhy.errors import InputError
from relwhy.logic import RuleSet

VERSION = 1
_ABOUT, _ARRAYS = "fit.json", "fit.safetensors"
_WEIGHTS = [field.name for field in fields(SentenceModel)][2:]


class _About(msgspec.Struct):
    version: int
    table: str
    relations: list[str]
    modelled: tuple[str, ...]
    tags: tuple[str, ...]
    brief: bool
    picked: bool
    verdicts: tuple[Verdict, ...]
    derived: tuple[Reason, ...]
    factorised: bool


def write(reading: Reading, folder: Path) -> None:
    scores, model = reading.scores, reading.model
    cells = None if model or reading.factorised else np.flatnonzero(scores.values)
    arrays = {"rows": scores.rows, "sentences": reading.sentences, "doubted": reading.doubted}
    arrays |= {"scores": scores.values} if cells is None else {"cells": cells, "scores": scores.values.ravel()[cells]}
    if model:
        space = reading.corpus.space
        arrays |= {"means": space.means, "axes": space.axes} | {name: getattr(model, name) for name in _WEIGHTS}
    modelled, tags, brief = (model.relations, space.tags, space.brief) if model else ((), (), False)
    about = _About(
        VERSION,
        reading.corpus.table.digest,
        list(scores.relations),
        modelled,
        tags,
        brief,
        bool(model and model.picked),
        reading.guidance.verdicts,
        reading.derived,
        reading.factorised,
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _ARRAYS).write_bytes(save({name: np.ascontiguousarray(array) for name, array in arrays.items()}))
    (folder / _ABOUT).write_bytes(msgspec.json.encode(about))


def read(folder: Path, table: Table, rules: RuleSet, cache: Path | None) -> Reading:
    try:
        about = msgspec.json.decode((folder / _ABOUT).read_bytes(), type=_About)
        arrays = load_file(folder / _ARRAYS)
    except (msgspec.DecodeError, SafetensorError) as error:
        raise InputError(f"The fit in {folder} is damaged ({error}). Run `relwhy learn` to make a new one.") from error
    if about.version > VERSION:
        raise InputError(
            f"The fit in {folder} has format version {about.version}. Upgrade relwhy, or run `relwhy learn`."
        )
    model = (
        SentenceModel(about.modelled, about.picked, *(arrays[name] for name in _WEIGHTS)) if about.modelled else None
    )
    corpus = Corpus(table, cache, Space(arrays["means"], arrays["axes"], about.tags, about.brief) if model else None)
    guidance = Guidance(table, rules, about.verdicts)
    if about.table != table.digest:
        return read_table(corpus, guidance, model, about.derived, about.factorised)
    values = arrays["scores"]
    if "cells" in arrays:
        values = np.zeros((len(about.relations), len(arrays["rows"])), np.float32)
        values.ravel()[arrays["cells"]] = arrays["scores"]
    scores = Scores(guidance, entities_of(guidance), about.relations, arrays["rows"], values)
    return Reading(
        corpus, guidance, model, about.derived, arrays["sentences"], arrays["doubted"], scores, about.factorised
    )
