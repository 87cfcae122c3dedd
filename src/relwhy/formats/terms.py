"""Lists that users keep: the names of their entities, and the words that signal their relations."""

from dataclasses import dataclass
from pathlib import Path

from relwhy.errors import InputError
from relwhy.formats.columns import Columns, Row, cell, listed, optional_cell
from relwhy.formats.rows import read_rows, rows_in
from relwhy.formats.skipped import Skipped
from relwhy.formats.source import opened

_UNHEADED = ("column 2", "column 3")
_TERM = Columns(
    {
        "name": "names term terms entity entities preferred_name canonical text pattern",
        "aliases": "alias synonyms synonym alt_names other_names also_known_as aka",
        "type": "types entity_type category class kind label",
        "id": "identifier",
    },
    required=("name",),
    advice="Its header must have name, and may have aliases, type and id.",
    positions=("name", *_UNHEADED),
)
_CUES = Columns(
    {"relation": "relations label", "words": "word cues cue cue_words keywords phrases phrase triggers trigger"},
    required=("relation", "words"),
    advice="Its header must name relation and words.",
    positions=("relation", "words", *(f"words {number}" for number in range(1000))),
)


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    aliases: tuple[str, ...] = ()
    type: str | None = None
    id: str | None = None


def read_terms(path: str | Path, skipped: Skipped | None = None) -> list[Term]:
    with opened(path, skipped) as source:
        rows = list(rows_in(source, _TERM))
        if not rows:
            raise InputError(f"{path} holds no terms. Write one name on each line.")
        names = _unheaded([row for _, row in rows], source.name)
        return list(source.parse(rows, lambda row: _term({names.get(key, key): row[key] for key in row})))


def _unheaded(rows: list[Row], file: str) -> dict[str, str]:
    """Without a header, types are told from aliases in that they repeat."""
    columns = [[row[name] for row in rows if name in row] for name in _UNHEADED]
    second, third = (len(cells) - len(set(cells)) for cells in columns)
    if columns[0] and not columns[1] and not second:
        raise InputError(f"{file}: The second column may be aliases or types. {_TERM.advice}")
    return dict(zip(_UNHEADED, ("type", "aliases") if second > third else ("aliases", "type"), strict=True))


def read_cues(path: str | Path, skipped: Skipped | None = None) -> dict[str, tuple[str, ...]]:
    """Each relation's words and phrases. A relation may have many rows."""
    cues: dict[str, dict[str, None]] = {}
    for relation, words in read_rows(path, _CUES, _cue, skipped):
        cues.setdefault(relation, {}).update(dict.fromkeys(words))
    return {relation: tuple(words) for relation, words in cues.items()}


def _term(row: Row) -> Term:
    return Term(cell(row, "name"), listed(row.get("aliases")), optional_cell(row, "type"), optional_cell(row, "id"))


def _cue(row: Row) -> tuple[str, tuple[str, ...]]:
    words = tuple(word for name in row if name.startswith("words") for word in listed(row[name], "|;,"))
    if not words:
        raise InputError("The words are missing. Fill them in.")
    return cell(row, "relation"), words
