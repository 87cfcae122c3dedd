"""The public face of a trained reader."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from relwhy.errors import InputError
from relwhy.formats import mention_from, parse_marked
from relwhy.formats.offsets import checked
from relwhy.reader.engine import Engine
from relwhy.reader.folder import MEMORY, Folder
from relwhy.reader.memory import PARTS, Memory
from relwhy.reader.options import TrainOptions
from relwhy.reader.predicting import Predictor
from relwhy.reader.reading import Passes
from relwhy.reader.runtime import Runtime, all_cores
from relwhy.reader.tagging import find_entities
from relwhy.reader.tokens import Vocabulary
from relwhy.records import Entity, Mention, Prediction

if TYPE_CHECKING:
    from relwhy.reader.evaluation import Evaluation

MentionLike = Mention | str | dict[str, Any]
Data = str | Path | Iterable[MentionLike]

CHUNK = 2048  # Mentions in memory at once; enough to fill the batches of each length.


class Reader:
    """Labels pairs of entities and says which words it went by. Threads may share one."""

    def __init__(self, folder: Folder, threads: int | None = None, max_words: int | None = None) -> None:
        self.folder, config = folder, folder.config
        arrays = folder.arrays(MEMORY) if config.corrections else {}
        self.passes = Passes(
            Engine(Runtime(folder), threads or all_cores()),
            Vocabulary(folder.tokenizer(), config),
            {part: Memory.of(part, arrays) for part in PARTS if arrays},
            folder.corrections(),
        )
        self._predict = Predictor(self.passes, config.max_words if max_words is None else max_words)
        self.name = folder.path.name
        self.labels = config.labels
        self.relations = self._predict.columns.relations
        self.none_label = config.none_label
        self.has_tagger = config.has_tagger

    @classmethod
    def load(cls, name: str | Path = "nominals", threads: int | None = None, max_words: int | None = None) -> "Reader":
        """Open a folder, a hub id or a bundled model."""
        return cls(Folder.open(name), threads, max_words)

    @classmethod
    def train(
        cls, data: Data, out: str | Path, *, dev: Data | None = None, **options: Unpack[TrainOptions]
    ) -> "Reader":
        """Train on a file or on mentions, and write the model to the folder `out`."""
        from relwhy.reader.training import train

        train(list(mentions_in(data)), Path(out), None if dev is None else list(mentions_in(dev)), options)
        return cls.load(Path(out), options.get("threads"))

    def predict(self, mention: MentionLike, *, scores: bool = False) -> Prediction:
        """Label a mention, its record, or a sentence with two entities in [brackets]."""
        return next(self.predict_all([mention], scores=scores))

    def predict_all(self, data: Data, *, scores: bool = False) -> Iterator[Prediction]:
        """Stream the predictions for a file or for mentions, in order."""
        for chunk in chunks(mentions_in(data)):
            predictions = self._predict(chunk, scores=scores, prune=False)
            yield from (predictions[number] for number in range(len(chunk)))

    def relate(self, mentions: Iterable[Mention]) -> list[Prediction | None]:
        """As `predict_all`, but None for pairs with no relation, most of which then need no rationale."""
        related: list[Prediction | None] = []
        for chunk in chunks(iter(mentions)):
            found = map(self._predict(chunk, scores=False, prune=True).get, range(len(chunk)))
            related += [prediction if prediction and prediction.facts else None for prediction in found]
        return related

    def tag(self, texts: Sequence[str]) -> list[tuple[Entity, ...]]:
        """The entities of each sentence."""
        if not self.has_tagger:
            raise InputError(f"The model {self.name} cannot find entities. Name a source of them with --entities.")
        return find_entities(self.passes.engine, self.passes.vocabulary, texts)

    def evaluate(self, data: Data, *, progress: Callable[[int, int], None] | None = None) -> "Evaluation":
        from relwhy.reader.evaluation import evaluate

        return evaluate(self, list(mentions_in(data)), progress)


def mentions_in(data: Data) -> Iterator[Mention]:
    if isinstance(data, str | Path):
        from relwhy.text.pairs import read_pairs

        yield from read_pairs(data)
        return
    for item in data:
        if isinstance(item, Mention):
            yield filled(item)
        else:
            yield parse_marked(item) if isinstance(item, str) else mention_from(item)


def filled(mention: Mention) -> Mention:
    """A mention that was built in Python, with its offsets checked and its entities' text filled in."""
    head, tail = (
        checked(mention.text, entity.start, entity.end, entity.text, role)
        for role, entity in (("head", mention.head), ("tail", mention.tail))
    )
    if (head, tail) == (mention.head.text, mention.tail.text):
        return mention
    return replace(mention, head=replace(mention.head, text=head), tail=replace(mention.tail, text=tail))


def chunks(mentions: Iterator[Mention]) -> Iterator[list[Mention]]:
    while chunk := list(islice(mentions, CHUNK)):
        yield chunk
