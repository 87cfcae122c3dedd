"""Documents, mentions and imported paths in; observations out."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from relwhy.errors import InputError
from relwhy.extraction.claims import Orders, known_claims, read_claims
from relwhy.extraction.imported import observations_of
from relwhy.extraction.observations import Observation
from relwhy.formats import PathPair
from relwhy.reader import Reader
from relwhy.records import Document, Mention
from relwhy.text.entities import find_entities, readable
from relwhy.text.names import merge_names
from relwhy.text.pairs import pairs_of
from relwhy.text.paths import path_words
from relwhy.text.patterns import patterns_of
from relwhy.text.stance import stance_of
from relwhy.text.taggers import SpacyTagger, Tagger, load_tagger

Item = Document | Mention | PathPair

BUNDLED_TAGGER = "wiki"


class _Pair(NamedTuple):
    item: int
    start: int
    orders: Orders


class Observer:
    """Entities that a file marks are kept. Others come from `entities`, or else from the reader's own tagger."""

    def __init__(
        self, reader: Reader | None, entities: str | None = None, threads: int | None = None, skip_bad: bool = False
    ) -> None:
        self._reader, self._threads = reader, threads
        self._source: Tagger | None = None
        if entities == BUNDLED_TAGGER:
            self._source = Reader.load(entities, threads=threads)
        elif entities:
            self._source = load_tagger(entities, skip_bad)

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

        observed = [list(observations_of(item)) if isinstance(item, PathPair) else [] for item in items]
        read = read_claims(self._reader, [pair.orders for pair in pairs]) if self._reader else [()] * len(pairs)
        for (number, start, orders), claims in zip(pairs, read, strict=True):
            mention = orders[0]
            if related_only and not claims:
                continue
            path = path_words(parsed[mention.text], mention.head, mention.tail) if parsed else ()
            patterns = () if related_only else patterns_of(mention, [claim.rationale for claim in claims], path)
            known = known_claims(orders)
            seen = Observation(mention.id or "", start, mention, stance_of(mention), patterns, claims, known)
            item = items[number]
            observed[number].append(_placed(seen, item) if isinstance(item, Document) else seen)
        return observed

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


def _placed(observation: Observation, document: Document) -> Observation:
    """With its document's name and page, and the sentence as the user wrote it."""
    start, mention = observation.start, observation.mention
    if not document.text.startswith(mention.text, start):
        mention = replace(mention, text=document.text[start : start + len(mention.text)])
    page = bisect_right(document.page_starts, start + mention.head.start) or None
    return replace(observation, document=document.name, mention=mention, page=page)
