"""The small values that every package shares. Offsets count code points, end exclusive."""

from dataclasses import dataclass, field
from typing import Any, Literal
from unicodedata import normalize

Stance = Literal["asserted", "denied", "hedged"]
Status = Literal["stated", "inferred", "given", "confirmed"]


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    text: str = ""


@dataclass(frozen=True, slots=True)
class Entity(Span):
    type: str | None = None
    id: str | None = None

    @property
    def identity(self) -> str:
        return self.id or normalize("NFC", " ".join(self.text.split()))


@dataclass(frozen=True, slots=True)
class Mention:
    """A pair of entities in a text.

    `label` is None when unknown and () when the pair has no relation; `rationale` likewise.
    `entities` is every entity of the text, the pair included, where the source marks them all.
    """

    text: str
    head: Entity
    tail: Entity
    id: str | None = None
    label: str | tuple[str, ...] | None = None
    rationale: tuple[Span, ...] | None = None
    entities: tuple[Entity, ...] = ()

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.label,) if isinstance(self.label, str) else self.label or ()


@dataclass(frozen=True, slots=True)
class Triple:
    """A relation between two identities. A known fact has confidence 1."""

    relation: str
    subject: str
    object: str
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Prediction:
    """`label` is the likeliest label; `facts` has every relation that holds, and is empty for no relation."""

    id: str | None
    text: str
    head: Entity
    tail: Entity
    label: str
    confidence: float
    rationale: tuple[Span, ...]
    sufficient: bool
    facts: tuple[Triple, ...]
    scores: dict[str, float] | None = None

    def _repr_html_(self) -> str:
        from relwhy.display import html_of

        return html_of(self)


@dataclass(frozen=True, slots=True)
class Link:
    """An annotated relation from one of a document's entities to another, by their positions in its list."""

    head: int
    tail: int
    label: str


@dataclass(frozen=True, slots=True)
class Document:
    """A text with whatever its file marks in it; None means that the file does not say."""

    name: str
    text: str
    fields: dict[str, Any] = field(default_factory=dict)
    sentences: tuple[Span, ...] | None = None
    entities: tuple[Entity, ...] | None = None
    links: tuple[Link, ...] | None = None
    page_starts: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence of a document. `start` and `end` count from the document, the other spans from `text`.

    For an inferred fact, `premise` is the other fact that the sentence states, and the spans are that one's.
    """

    document: str
    start: int
    end: int
    text: str
    rationale: tuple[Span, ...] = ()
    subject: Span | None = None
    object: Span | None = None
    stance: Stance = "asserted"
    fields: dict[str, Any] = field(default_factory=dict)
    premise: str | None = None


@dataclass(frozen=True, slots=True)
class Fact:
    """`evidence` asserts the fact; `doubts` are the sentences that deny or hedge it, and lend it no support."""

    relation: str
    subject: str
    object: str
    confidence: float
    evidence: tuple[Evidence, ...] = ()
    doubts: tuple[Evidence, ...] = ()
    status: Status = "stated"

    def _repr_html_(self) -> str:
        from relwhy.display import html_of

        return html_of(self)
