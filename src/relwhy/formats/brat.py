"""brat's standoff format: a text in NAME.txt, and its entities, events and relations in NAME.ann."""

import re
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from unicodedata import normalize

from relwhy.errors import InputError
from relwhy.formats.names import full_names
from relwhy.formats.offsets import checked, same_name
from relwhy.formats.skipped import Skipped
from relwhy.formats.source import opened, read_text
from relwhy.records import Document, Entity, Link

_TEXT_BOUND = re.compile(r"(T\S*)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?")
UNTYPED = "Entity"
_IDENTITY = re.compile(r"#\S*\s+AnnotatorNotes (\S+)\tid: (.+)|N\S*\s+\S+ (\S+) (\S+)(?:\t.*)?")


def read_brat(text_path: Path, annotations: Path, name: str, skipped: Skipped) -> Document:
    """An event stands for its trigger. A discontinuous entity spans its parts, and is named by them alone."""
    text = read_text(text_path)
    with opened(annotations, skipped) as source:
        lines = [(number, line.strip()) for number, line in source.filled_lines()]
        bound = [(number, line) for number, line in lines if line.startswith("T")]
        text = _as_annotated(text, [line for _, line in bound])
        found = dict(source.parse(bound, lambda line: _entity(text, line)))
        places = {key: at for at, key in enumerate(found)}
        for _, line in lines:
            fields = line.split()
            if fields[0].startswith("E") and fields[1:] and (trigger := fields[1].rpartition(":")[2]) in places:
                places[fields[0]] = places[trigger]
            if (note := _IDENTITY.fullmatch(line)) and (key := note[1] or note[3]) in found:
                found[key] = replace(found[key], id=note[2] or note[4])
        groups = source.parse(lines, lambda line: _links(line.split(), places))
        links = dict.fromkeys(link for group in groups for link in group)
    names = full_names(annotations)
    entities = tuple(replace(entity, type=names.get(entity.type or "", entity.type)) for entity in found.values())
    named = tuple(replace(link, label=names.get(link.label, link.label)) for link in links)
    return Document(name, text, entities=entities, links=named)


def _as_annotated(text: str, lines: list[str]) -> str:
    """Git and editors change line ends and accents after annotation, and brat counts a byte-order mark."""
    spans = [(match[3].split(), match[4]) for match in map(_TEXT_BOUND.fullmatch, lines) if match and match[4]]
    unix = text.replace("\r\n", "\n")
    forms = (text, unix, unix.replace("\n", "\r\n"), f" {text}", normalize("NFC", text), normalize("NFD", text))
    return max(forms, key=lambda form: sum(same_name(form[int(at[0]) : int(at[-1])], name) for at, name in spans))


def _entity(text: str, line: str) -> tuple[str, Entity]:
    if not (match := _TEXT_BOUND.fullmatch(line)):
        raise InputError("An entity is written as T1, a tab, its type, start and end, a tab, and its text.")
    key, kind, offsets, name = match.groups()
    parts = [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
    words = [checked(text, start, end, name if len(parts) == 1 else None, f"entity {key}") for start, end in parts]
    if name and not same_name(" ".join(words), name):
        raise InputError(f"The parts of {key} cover {' '.join(words)!r}, not {name!r}. Correct their offsets.")
    start, end = min(parts)[0], max(end for _, end in parts)
    identity = " ".join(" ".join(words).split()) if len(parts) > 1 else None
    return key, Entity(start, end, text[start:end], None if kind == UNTYPED else kind, identity)


def _links(fields: list[str], places: dict[str, int]) -> list[Link]:
    def place(argument: str) -> int:
        if (key := argument.rpartition(":")[2]) not in places:
            raise InputError(f"{fields[0]} refers to {key}, which this file does not define. Add or remove it.")
        return places[key]

    match fields[0][0], fields[1:]:
        case "R", [label, head, tail, *_]:
            return [Link(place(head), place(tail), label)]
        case "E", [trigger, *arguments]:
            head_place = place(trigger)
            return [Link(head_place, place(role), role.rpartition(":")[0].rstrip("0123456789")) for role in arguments]
        case "*", [label, *members]:
            return [Link(place(head), place(tail), label) for head, tail in permutations(members, 2)]
        case "T" | "A" | "M" | "N" | "#", _:
            return []
    raise InputError("This is not a whole brat annotation. A relation is written as: R1 founder Arg1:T1 Arg2:T2.")
