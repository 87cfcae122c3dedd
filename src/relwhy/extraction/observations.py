"""What was seen about one pair of entities in one sentence."""

from dataclasses import dataclass
from typing import Any

from relwhy.records import Evidence, Mention, Span, Stance, Triple


@dataclass(frozen=True, slots=True)
class Claim:
    """A relation from a mention's head to its tail or, if `reversed`, from its tail to its head."""

    relation: str
    reversed: bool = False
    confidence: float = 1.0
    rationale: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Observation:
    """One for each unordered pair of a sentence. `start` is where the mention's text begins in the document.

    In `patterns` X is the head and Y the tail, and the main one comes first; `paths` are the names of imported ones.
    `claims` are the reader's. `known` are the file's: () if it says there is no relation, None if it is silent.
    """

    document: str
    start: int
    mention: Mention
    stance: Stance = "asserted"
    patterns: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()
    known: tuple[Claim, ...] | None = None
    paths: tuple[str, ...] = ()
    page: int | None = None
    corrected: bool = False  # by a user, in a project

    def triple(self, claim: Claim) -> Triple:
        head, tail = self.mention.head.identity, self.mention.tail.identity
        subject, object_ = (tail, head) if claim.reversed else (head, tail)
        return Triple(claim.relation, subject, object_, claim.confidence)

    def evidence(
        self, reversed: bool = False, rationale: tuple[Span, ...] = (), fields: dict[str, Any] | None = None
    ) -> Evidence:
        text = self.mention.text
        head, tail = (Span(entity.start, entity.end, entity.text) for entity in (self.mention.head, self.mention.tail))
        subject, object_ = (tail, head) if reversed else (head, tail)
        fields = (fields or {}) | ({} if self.page is None else {"page": self.page})
        end = self.start + len(text)
        return Evidence(self.document, self.start, end, text, rationale, subject, object_, self.stance, fields)
