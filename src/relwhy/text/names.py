"""Telling which names in one document stand for the same entity."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from relwhy.records import Entity
from relwhy.text.lexicon import KINDS

Key = tuple[str, ...]

_PERSON = re.compile("per|person|people", re.IGNORECASE)
_TITLE = "Mrs?|Ms|Miss|Dr|Prof|Professor|Sir|President|Senator"
_TRIMMINGS = re.compile(
    rf"^(?:[Tt]he|(?:{_TITLE})\.?) |['’]s$|,? (?:Inc|Corp|Corporation|Ltd|Limited|LLC|plc|GmbH|Co)\.?$"
)
_ARTICLE = re.compile("^[Tt]he (?=[A-Z])(?!Hague)")
_WRAPPED = re.compile(r"(?<=\w)-[\r\n]\s*(\w)")  # a hyphen that ends a line
_LANGUAGE = "[A-Z][a-z]+(?:ish|ese|[nrs]ian)|Arabic|Czech|Dutch|French|German|Greek|Hebrew|Hindi|Italian|Korean|Latin"
_TRANSLATION = re.compile(rf"\s*\((?:{_LANGUAGE}): [^()\d,;]+")
_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][\w-]*(?:[^\S\n]*\s[A-ZÀ-Þ][\w-]*)*")


def is_person(entity: Entity) -> bool:
    return bool(_PERSON.fullmatch(entity.type or ""))


def merge_names(entities: Sequence[Entity], document: str | None = None) -> tuple[Entity, ...]:
    """Give each entity without an id the identity of its fullest name, unless two could be meant where it first stands.

    Given the document's name, a person known by one name alone is its own: its Smith is not another's Smith.
    """
    groups: dict[Key, list[Entity]] = defaultdict(list)
    for entity in entities:
        groups[_key(entity)].append(entity)
    fullest = {
        key: max(group, key=lambda entity: (entity.id is not None, _fullness(entity))) for key, group in groups.items()
    }
    people = {key for key, group in groups.items() if 2 * sum(map(is_person, group)) >= len(group)}

    meanings: dict[Key, dict[str, Entity]] = defaultdict(dict)
    firsts: dict[str, int] = {}
    for key in sorted(groups, key=len, reverse=True):
        meant = meanings.get(key) if key in people or key[0].isupper() else None
        if meant and len(meant) > 1:
            meant = {name: entity for name, entity in meant.items() if firsts[name] < groups[key][0].start}
        if meant and len(meant) == 1 and fullest[key].id is None:
            [fullest[key]] = meant.values()
        firsts.setdefault(fullest[key].identity, groups[key][0].start)
        for short in _short_forms(key, fullest[key], key in people):
            meanings[short][fullest[key].identity] = fullest[key]

    identities = {}
    for key, entity in fullest.items():
        bare = key in people and entity.id is None and len(_key(entity)) == 1 and _name(entity)[0].isupper()
        identities[key] = f"{_name(entity)} ({document})" if bare and document else entity.id or _name(entity)
    return tuple(_identified(entity, identities[_key(entity)]) for entity in entities)


def without_translations(text: str, entities: Sequence[Entity]) -> Iterator[Entity]:
    """In "Warsaw (Polish: Warszawa)" there is one entity; the others would take its facts."""
    until = 0
    for entity in entities:
        if entity.start >= until:
            yield entity
            if translation := _TRANSLATION.match(text, entity.end):
                until = translation.end()


def agree_on_types(entities: Sequence[Entity]) -> tuple[Entity, ...]:
    """A tagger may waver from sentence to sentence. Each entity takes the type that it was given most."""
    votes: dict[str, Counter[str | None]] = defaultdict(Counter)
    for entity in entities:
        votes[entity.identity][entity.type] += 1
    return tuple(replace(entity, type=votes[entity.identity].most_common(1)[0][0]) for entity in entities)


def missed_surnames(text: str, entities: Sequence[Entity]) -> Iterator[Entity]:
    """Where the surname of a person who was found stands alone and unmarked."""
    names = ((tuple(entity.text.split()), entity.type) for entity in entities if is_person(entity))
    people = {_without_suffix(words)[-1]: type_ for words, type_ in names if len(words) > 1}
    marked = {offset for entity in entities for offset in range(entity.start, entity.end)}
    for match in _CAPITALISED.finditer(text) if people else ():
        *opening, name = match[0].split()
        start = match.end() - len(name)
        alone = all(word.lower() in KINDS or re.fullmatch(_TITLE, word) for word in opening)
        if alone and name in people and start not in marked:
            yield Entity(start, match.end(), name, people[name])


def _name(entity: Entity) -> str:
    """Without its article, so that "the United States" of one document is "United States" of the next."""
    unwrapped = _WRAPPED.sub(lambda end: end[1] if end[1].islower() else f"-{end[1]}", entity.text)
    name = unicodedata.normalize("NFC", " ".join(unwrapped.split()))
    return _ARTICLE.sub("", name) if entity.type in ("LOC", "ORG") else name


def _key(entity: Entity) -> Key:
    """Short names and formulae keep their case: CO is not Co."""
    name = _TRIMMINGS.sub("", _name(entity)) or _name(entity)
    name = re.sub(r"(?<=\b[A-Z])\.", "", name)
    keeps_case = not is_person(entity) and (len(name) <= 2 or name.isupper() or any(map(str.isdigit, name)))
    return tuple((name if keeps_case else name.casefold()).split()) or ("",)


def _fullness(entity: Entity) -> tuple[bool, int]:
    return not re.match(rf"[Tt]he |(?:{_TITLE})\b|.*['’]s$", entity.text), len(_name(entity))


def _short_forms(key: Key, entity: Entity, person: bool) -> set[Key]:
    if len(key) < 2:
        return set()
    if person:
        words = _without_suffix(key)
        first, last, letters = words[0], words[-1], [word[0] for word in words[:-1]]
        return {(first,), (last,), words, words[-2:], (first, last), (first[0], last), (*letters, last)} - {key}
    initials = "".join(word[0] for word in _TRIMMINGS.sub("", _name(entity)).split() if word[0].isupper())
    return {(initials,)} if len(initials) >= 2 else set()


def _without_suffix(words: Key) -> Key:
    if len(words) > 2 and re.fullmatch(r"[JjSs]r\.?|II+|ii+", words[-1]):
        return (*words[:-2], words[-2].rstrip(","))
    return words


def _identified(entity: Entity, identity: str) -> Entity:
    return entity if entity.id or identity == entity.identity else replace(entity, id=identity)
