"""A user's own reading of a sentence, which takes the place of the reader's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from relwhy.extraction.observations import Observation
from relwhy.extraction.observer import Observer
from relwhy.records import Mention

SOURCE = "corrections"


@dataclass(frozen=True, slots=True)
class Correction:
    """A sentence with the right label, the right rationale, or both. It need not be in the project's documents."""

    mention: Mention

    def __str__(self) -> str:
        mention = self.mention
        said = [] if mention.label is None else [" and ".join(mention.labels) or "no relation"]
        if mention.rationale is not None:
            said.append(f"because of “{' '.join(word.text for word in mention.rationale)}”")
        return f"{mention.head.identity} and {mention.tail.identity}: {', '.join(said)}"


class Corrector:
    """The last correction of a pair in a sentence counts, in every copy of the sentence."""

    def __init__(self, corrections: Sequence[Mention]) -> None:
        self._by_place = {_place(mention): mention for mention in corrections}
        self._texts = {mention.text for mention in corrections}

    def corrected(self, observations: Iterable[Observation]) -> Iterator[Observation]:
        for seen in observations:
            correction = self._by_place.get(_place(seen.mention)) if seen.mention.text in self._texts else None
            yield _reread(seen, correction) if correction else seen

    def unplaced(self, observations: Iterable[Observation]) -> list[Observation]:
        """The corrections of pairs that none of the observations is about."""
        placed = {_place(seen.mention) for seen in observations if seen.mention.text in self._texts}
        return [replace(_observed(new), document=SOURCE) for at, new in self._by_place.items() if at not in placed]


def _place(mention: Mention) -> tuple[str, frozenset[tuple[int, int]]]:
    return mention.text, frozenset((entity.start, entity.end) for entity in (mention.head, mention.tail))


def _reread(seen: Observation, correction: Mention) -> Observation:
    """The entities keep their identities. Without a new label, the old one stands on the new rationale."""
    head, tail = seen.mention.head, seen.mention.tail
    turned = (correction.head.start, correction.head.end) != (head.start, head.end)
    head, tail = (tail, head) if turned else (head, tail)
    new = _observed(replace(correction, head=head, tail=tail, entities=seen.mention.entities))
    if correction.label is None:
        rationale = correction.rationale or ()
        claims = tuple(replace(each, reversed=each.reversed != turned, rationale=rationale) for each in seen.claims)
        known = seen.known and tuple(replace(each, reversed=each.reversed != turned) for each in seen.known)
        new = replace(new, claims=claims, known=known)
    return replace(new, document=seen.document, start=seen.start, page=seen.page)


def _observed(mention: Mention) -> Observation:
    [[seen]] = Observer(None).observe([mention])
    return replace(seen, corrected=mention.label is not None)
