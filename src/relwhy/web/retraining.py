"""Folding corrections into a reader, and comparing what it says before and after."""

from dataclasses import dataclass, replace
from pathlib import Path

from relwhy.files import writing
from relwhy.labels import NO_RELATION, triple_of
from relwhy.reader import Reader
from relwhy.reader.folder import BUNDLED
from relwhy.records import Mention, Prediction
from relwhy.web.readers import Readers
from relwhy.web.tasks import Progress


@dataclass(frozen=True, slots=True)
class Comparison:
    """What the reader says of a corrected pair when it is told neither the label nor the rationale."""

    before: Prediction
    after: Prediction
    right_before: bool
    right_after: bool


@dataclass(frozen=True, slots=True)
class Retrained:
    model: str
    comparisons: list[Comparison]


def retrain(readers: Readers, name: str, corrections: list[Mention], folder: Path, progress: Progress) -> Retrained:
    """Always start from the uncorrected model, so that a correction that was taken back leaves no trace."""
    out = (folder / f"{Path(name).resolve().name}-corrected").absolute()
    base = _base_of(readers.get(name), out) if readers.is_projects(name) else name
    bare = [replace(mention, label=None, rationale=None) for mention in corrections]
    old = readers.get(name)
    before = list(old.predict_all(bare))
    progress(1, 3)
    if corrections:
        Reader.train(corrections, out, base=base, overwrite=True)
    model = str(out) if corrections else base
    readers.switch(name, model)
    progress(2, 3)
    after = readers.get(name).predict_all(bare)
    comparisons = [
        Comparison(was, now, _agrees(was, mention, old.none_label), _agrees(now, mention, old.none_label))
        for mention, was, now in zip(corrections, before, after, strict=True)
    ]
    return Retrained(model, comparisons)


def _base_of(reader: Reader, out: Path) -> str:
    """A project forgets its first model when it takes the corrected one, so a note beside that one names it."""
    note = out.with_suffix(".base")
    if reader.folder.path.resolve() != out.resolve():
        path = reader.folder.path
        with writing(note, overwrite=True) as draft:
            draft.write_text(path.name if path.parent == BUNDLED else str(path.resolve()), encoding="utf-8")
    return note.read_text(encoding="utf-8")


def _agrees(prediction: Prediction, correction: Mention, none_label: str | None) -> bool:
    """Whether it finds the corrected relations and no others. A correction with no label asks for its rationale."""
    if correction.label is None:
        return prediction.rationale == correction.rationale
    labels = [label for label in correction.labels if label not in (none_label, NO_RELATION)]
    wanted = {triple_of(label, correction.head, correction.tail) for label in labels}
    return wanted == {replace(fact, confidence=1.0) for fact in prediction.facts}
