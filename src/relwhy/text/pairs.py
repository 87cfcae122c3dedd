"""The pairs of entities that share a sentence, as mentions."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from relwhy.errors import InputError
from relwhy.formats import Skipped, read_inputs
from relwhy.records import Document, Mention
from relwhy.text.sentences import Sentence, sentences_of

MAX_NEIGHBOURS = 200  # In a sentence of more entities than this, each is paired with the next so many.

Labels = dict[tuple[int, int], tuple[str, ...]]


def read_pairs(path: str | Path, skipped: Skipped | None = None) -> Iterator[Mention]:
    """The mentions of any file or folder: as they stand, or made from documents whose entities are marked."""
    for item in read_inputs([path], skipped, "mentions"):
        if isinstance(item, Mention):
            yield item
        elif isinstance(item, Document) and item.entities is not None:
            yield from mentions_of(item)
        else:
            raise InputError(
                f"{path} has no sentences with marked entities. Mark two in each sentence, as in "
                "'[Ada] was born in [London].', or let `relwhy extract` find them."
            )


def mentions_of(document: Document) -> Iterator[Mention]:
    """Both orders of every pair, labelled from the document's links."""
    for _, forward, backward in pairs_of(document):
        yield forward
        yield backward


def pairs_of(document: Document) -> Iterator[tuple[Sentence, Mention, Mention]]:
    """Each pair of different entities with its sentence: with the earlier entity as head, then the other way round."""
    labels = _labels(document)
    unlinked = None if document.links is None else ()
    for sentence in sentences_of(document):
        placed = list(zip(sentence.positions, sentence.entities, strict=True))
        for count, (i, head) in enumerate(placed, 1):
            for j, tail in placed[count : count + MAX_NEIGHBOURS]:
                same = head.identity == tail.identity or (head.start, head.end) == (tail.start, tail.end)
                if same and (i, j) not in labels and (j, i) not in labels:
                    continue
                name, entities = document.name, sentence.entities
                yield (
                    sentence,
                    Mention(sentence.text, head, tail, f"{name}:{i}:{j}", labels.get((i, j), unlinked), None, entities),
                    Mention(sentence.text, tail, head, f"{name}:{j}:{i}", labels.get((j, i), unlinked), None, entities),
                )


def _labels(document: Document) -> Labels:
    labels: Labels = defaultdict(tuple)
    for link in dict.fromkeys(document.links or ()):
        labels[link.head, link.tail] += (link.label,)
    return labels
