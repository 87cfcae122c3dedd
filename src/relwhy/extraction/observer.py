"""Documents, mentions and imported paths in; observations out."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from relwhy.errors import InputError
from relwhy.extraction.observations import Claim, Observation
from relwhy.formats import PathPair
from relwhy.labels import find_none_label, split_label
from relwhy.reader import Reader
from relwhy.records import Document, Entity, Mention, Prediction
from relwhy.text.entities import find_entities, readable
from relwhy.text.focus import focused
from relwhy.text.names import merge_names
from relwhy.text.pairs import pairs_of
from relwhy.text.paths import path_phrase, path_words
from relwhy.text.patterns import patterns_of
from relwhy.text.phrases import variables_in
from relwhy.text.stance import stance_of
from relwhy.text.taggers import SpacyTagger, Tagger, load_tagger

Item = Document | Mention | PathPair

BUNDLED_TAGGER = "wiki"


class _Pair(NamedTuple):
    """`orders` has the mention and, in a document, the opposite one."""

    item: int
    start: int
    orders: tuple[Mention, ...]


class Observer:
    """Entities that a file marks are kept. Others come from `entities`, or else from the reader's own tagger."""

    def __init__(self, reader: Reader | None, entities: str | None = None, threads: int | None = None) -> None:
        self._reader, self._threads = reader, threads
        self._source = self._load(entities) if entities else None

    def mark(self, documents: Sequence[Document], local_names: bool = True) -> list[Document]:
        """The documents with their entities, merged by name."""
        raw = [document for document in documents if document.entities is None]
        found = iter(find_entities(raw, self._tagger, local_names) if raw else ())
        return [
            next(found) if document.entities is None else replace(document, entities=merge_names(document.entities))
            for document in documents
        ]

    def observe(
        self, items: Sequence[Item], related_only: bool = False, local_names: bool = True
    ) -> list[list[Observation]]:
        """Each item's observations. `related_only` keeps those with a claim, and spares the work of patterns."""
        marked = iter(self.mark([item for item in items if isinstance(item, Document)], local_names))
        items = [next(marked) if isinstance(item, Document) else item for item in items]
        pairs = [pair for number, item in enumerate(items) for pair in _pairs(number, item)]
        parsed = {}
        if isinstance(self._source, SpacyTagger) and not related_only:
            parsed = self._source.parse([pair.orders[0].text for pair in pairs])

        observed = [list(_imported(item)) if isinstance(item, PathPair) else [] for item in items]
        for (number, start, orders), predictions in zip(pairs, self._read(pairs), strict=True):
            mention = orders[0]
            claims = _claims(mention, predictions)
            if related_only and not claims:
                continue
            path = path_words(parsed[mention.text], mention.head, mention.tail) if parsed else ()
            patterns = () if related_only else patterns_of(mention, [claim.rationale for claim in claims], path)
            seen = Observation(mention.id or "", start, mention, stance_of(mention), patterns, claims, _known(orders))
            item = items[number]
            observed[number].append(_placed(seen, item) if isinstance(item, Document) else seen)
        return observed

    def _read(self, pairs: Sequence[_Pair]) -> list[list[Prediction]]:
        """Mentions of one text go to the reader together, since they can share a pass."""
        found: list[list[Prediction]] = [[] for _ in pairs]
        if self._reader:
            shown = [(at, mention) for at, pair in enumerate(pairs) for mention in _shown(pair)]
            shown.sort(key=lambda entry: entry[1].text)
            for (at, _), prediction in zip(shown, self._reader.relate(mention for _, mention in shown), strict=True):
                found[at] += [prediction] if prediction else []
        return found

    def _load(self, source: str) -> Tagger:
        """A reader may borrow the bundled model's tagger."""
        return Reader.load(source, threads=self._threads) if source == BUNDLED_TAGGER else load_tagger(source)

    @cached_property
    def _tagger(self) -> Tagger:
        if self._source:
            return self._source
        reader = self._reader or Reader.load(BUNDLED_TAGGER, threads=self._threads)
        if not reader.has_tagger:
            raise InputError(
                f"The model {reader.name} does not find entities. Say where they come from with --entities: "
                f"{BUNDLED_TAGGER} for names, a term list, a spaCy pipeline or a Hugging Face token classifier."
            )
        return reader


def _pairs(number: int, item: Item) -> Iterator[_Pair]:
    if isinstance(item, Mention):
        yield _Pair(number, 0, (item,))
    elif isinstance(item, Document):
        for sentence, forward, backward in pairs_of(replace(item, text=readable(item))):
            yield _Pair(number, sentence.start, (forward, backward))


def _shown(pair: _Pair) -> tuple[Mention, ...]:
    """A pair that the user gave is read as it is."""
    if len(pair.orders) == 1:
        return pair.orders
    mention = focused(pair.orders[0])
    return (mention, replace(mention, head=mention.tail, tail=mention.head)) if mention else ()


def _placed(observation: Observation, document: Document) -> Observation:
    """With its document's name and page, and the sentence as the user wrote it."""
    start, mention = observation.start, observation.mention
    if not document.text.startswith(mention.text, start):
        mention = replace(mention, text=document.text[start : start + len(mention.text)])
    page = bisect_right(document.page_starts, start + mention.head.start) or None
    return replace(observation, document=document.name, mention=mention, page=page)


def _claims(mention: Mention, predictions: Sequence[Prediction]) -> tuple[Claim, ...]:
    """Where both orders of the pair give the same fact, the surer one stands."""
    found = [
        Claim(fact.relation, fact.subject != mention.head.identity, fact.confidence, prediction.rationale)
        for prediction in predictions
        for fact in prediction.facts
    ]
    best = {(claim.relation, claim.reversed): claim for claim in sorted(found, key=lambda claim: claim.confidence)}
    return tuple(best.values())


def _known(orders: Sequence[Mention]) -> tuple[Claim, ...] | None:
    if orders[0].label is None:
        return None
    return tuple(
        Claim(relation, backward != bool(opposite))
        for opposite, mention in enumerate(orders)
        for relation, backward in (split_label(label) for label in mention.labels if not find_none_label([label]))
    )


def _imported(pair: PathPair) -> Iterator[Observation]:
    """A path has no sentence, so its phrase stands for one."""
    known = None if pair.labels is None else tuple(map(Claim, pair.labels))
    named = {"X": (pair.subject, pair.subject_type), "Y": (pair.object, pair.object_type)}
    for path in pair.paths or [None]:
        phrase = path_phrase(path) if path else "X ... Y"
        text, position, entities = "", 0, {}
        for variable in variables_in(phrase):
            name, type_ = named[variable[0]]
            text += phrase[position : variable.start()] + name
            entities[variable[0]] = Entity(len(text) - len(name), len(text), name, type_)
            position = variable.end()
        mention = Mention(text + phrase[position:], entities["X"], entities["Y"])
        yield Observation("", 0, mention, "asserted", (phrase,) if path else (), (), known, (path,) if path else ())
