"""A text as the Sentence page needs it: sentence by sentence, with the words that the user can press."""

from collections import defaultdict
from dataclasses import dataclass, replace

from relwhy.records import Document, Entity, Mention, Prediction, Span
from relwhy.text.pairs import mentions_of
from relwhy.text.sentences import sentences_of
from relwhy.text.words import split_words
from relwhy.web.readers import Readers


@dataclass(frozen=True, slots=True)
class SentenceReading:
    """All offsets count from `text`."""

    text: str
    words: list[Span]
    entities: tuple[Entity, ...]
    predictions: list[Prediction]


def read_sentences(readers: Readers, model: str, text: str) -> list[SentenceReading]:
    """With a prediction for each pair that has a relation, once where both its orders say the same."""
    document = _with_entities(readers, model, text)
    found: dict[str, dict[object, Prediction]] = defaultdict(dict)
    for prediction in filter(None, readers.get(model).relate(mentions_of(document))):
        said = frozenset((fact.relation, fact.subject, fact.object) for fact in prediction.facts)
        found[prediction.text].setdefault(said, prediction)
    distinct = {sentence.text: sentence.entities for sentence in sentences_of(document)}
    return [
        SentenceReading(own, split_words(own), entities, [*found[own].values()]) for own, entities in distinct.items()
    ]


def read_pair(readers: Readers, model: str, mention: Mention) -> SentenceReading:
    """An entity that the tagger finds too takes its type from there."""
    entities = _with_entities(readers, model, mention.text).entities or ()
    by_place = {(entity.start, entity.end): entity for entity in entities}
    head, tail = (by_place.setdefault((own.start, own.end), own) for own in (mention.head, mention.tail))
    typed = replace(mention, head=head, tail=tail, entities=tuple(by_place.values()))
    return SentenceReading(mention.text, split_words(mention.text), entities, [readers.get(model).predict(typed)])


def _with_entities(readers: Readers, model: str, text: str) -> Document:
    document = Document("text", text)
    return readers.observer(model).mark([document], local_names=False)[0] if readers.finds_entities(model) else document
