"""A fit on disk: its arrays as safetensors, and the rest as JSON."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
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


class _Version(msgspec.Struct):
    version: int


class _About(_Version):
    """`parts` has the fields of the model and its space that are not arrays."""

    table: str
    relations: list[str]
    verdicts: tuple[Verdict, ...]
    derived: tuple[Reason, ...]
    factorised: bool
    parts: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)


def write(reading: Reading, folder: Path) -> None:
    scores, table = reading.scores, reading.corpus.table
    about = _About(
        VERSION, table.digest, list(scores.relations), reading.guidance.verdicts, reading.derived, reading.factorised
    )
    arrays: dict[str, NDArray[Any]] = {"rows": scores.rows, "sentences": reading.sentences, "doubted": reading.doubted}
    if 3 * np.count_nonzero(scores.values) < scores.values.size:
        arrays["cells"] = np.flatnonzero(scores.values)
    arrays["scores"] = scores.values.ravel()[arrays.get("cells", slice(None))]
    parts: dict[str, object] = {"model": reading.model, "space": reading.corpus.space} if reading.model else {}
    for name, part in parts.items():
        about.parts[name] = {field: value for field, value in vars(part).items() if not isinstance(value, np.ndarray)}
        arrays |= {f"{name}.{field}": value for field, value in vars(part).items() if isinstance(value, np.ndarray)}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _ARRAYS).write_bytes(save({name: np.ascontiguousarray(array) for name, array in arrays.items()}))
    (folder / _ABOUT).write_bytes(msgspec.json.encode(about))


def read(folder: Path, table: Table, rules: RuleSet, cache: Path | None) -> Reading:
    about, arrays = _contents(folder)

    def part(name: str) -> dict[str, Any]:
        own = {key.removeprefix(f"{name}."): array for key, array in arrays.items() if key.startswith(f"{name}.")}
        return about.parts[name] | own

    model, space = (SentenceModel(**part("model")), Space(**part("space"))) if "model" in about.parts else (None, None)
    corpus, guidance = Corpus(table, cache, space), Guidance(table, rules, about.verdicts)
    if about.table != table.digest:
        return read_table(corpus, guidance, model, about.derived, about.factorised)
    values = np.zeros((len(about.relations), len(arrays["rows"])), np.float32)
    values.ravel()[arrays.get("cells", slice(None))] = arrays["scores"]
    scores = Scores(guidance, entities_of(guidance), about.relations, arrays["rows"], values)
    return Reading(
        corpus, guidance, model, about.derived, arrays["sentences"], arrays["doubted"], scores, about.factorised
    )


def _contents(folder: Path) -> tuple[_About, dict[str, NDArray[Any]]]:
    try:
        written = (folder / _ABOUT).read_bytes()
        if (version := msgspec.json.decode(written, type=_Version).version) > VERSION:
            raise InputError(
                f"The fit in {folder} has format version {version}. Upgrade relwhy, or run `relwhy learn`."
            )
        return msgspec.json.decode(written, type=_About), load_file(folder / _ARRAYS)
    except (msgspec.DecodeError, SafetensorError) as error:
        raise InputError(f"The fit in {folder} is damaged ({error}). Run `relwhy learn` to make a new one.") from error
