"""Pairs that are known only by dependency paths."""

from collections.abc import Iterator

from relwhy.extraction.observations import Claim, Observation
from relwhy.formats import PathPair
from relwhy.records import Entity, Mention
from relwhy.text.paths import path_phrase
from relwhy.text.phrases import variables_in


def observations_of(pair: PathPair) -> Iterator[Observation]:
    """A path has no sentence, so its phrase stands for one."""
    known = None if pair.labels is None else tuple(map(Claim, pair.labels))
    named = {"X": (pair.subject, pair.subject_type), "Y": (pair.object, pair.object_type)}
    for path in pair.paths or [None]:
        phrase = path_phrase(path) if path else "X ... Y"
        text, position, entities = "", 0, {}
        for variable in variables_in(phrase):
            name, type_ = named[variable[0]]
            text += phrase[position : variable.start()] + name
            entities[variable[0]] = Entity(len(text) - len(name), len(text), name, type_)
            position = variable.end()
        mention = Mention(text + phrase[position:], entities["X"], entities["Y"])
        yield Observation("", 0, mention, "asserted", (phrase,) if path else (), (), known, (path,) if path else ())
