"""What a project reports."""

from dataclasses import dataclass

from relwhy.records import Triple


@dataclass(frozen=True, slots=True)
class Added:
    """The first three count files. `mentions` and `known_facts` are those of the added and replaced ones.

    `skipped` has a sentence for each file that was passed over or gave no text.
    """

    added: int
    replaced: int
    unchanged: int
    mentions: int
    known_facts: int
    skipped: tuple[str, ...] = ()
    bad_records: int = 0
    bad_examples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DocumentSummary:
    """`file` is the name under which its file was added, and `path` where that was last found."""

    name: str
    file: str
    path: str
    mentions: int
    known_facts: int


@dataclass(frozen=True, slots=True)
class EntitySummary:
    """`names` are the spellings under which the documents mention the entity."""

    id: str
    type: str | None
    mentions: int
    names: tuple[str, ...]
    documents: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RulesFile:
    """The text of rules.txt. Saving needs the `version` that was read, so that no edit is overwritten."""

    text: str
    version: str


@dataclass(frozen=True, slots=True)
class Change:
    """The facts that a round of feedback made believed and no longer believed, with their new confidence."""

    round: int
    added: tuple[Triple, ...] = ()
    withdrawn: tuple[Triple, ...] = ()


@dataclass(frozen=True, slots=True)
class Overview:
    """`relations` counts the believed facts of each relation; `out_of_date` says why `learn` is due, if it is.

    `reader_relations` counts the reader's others, which are listed only by name once the user has declared any.
    """

    documents: int
    mentions: int
    known_facts: int
    rules: int
    answers: int
    corrections: int
    facts: int
    relations: dict[str, int]
    reader_relations: dict[str, int]
    learned: bool
    out_of_date: str | None
    model: str | None
    entities: str | None
