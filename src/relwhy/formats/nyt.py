"""The tuples of Riedel et al. 2013: a flag, two names, then features. There is no sentence."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from relwhy.errors import InputError
from relwhy.formats.source import Source

_START = re.compile(r"(POSITIVE|NEGATIVE|UNLABELED)\t[^\t]+\t[^\t]+\t")
_TYPES = {"PERSON": "PER", "ORGANIZATION": "ORG", "LOCATION": "LOC"}


@dataclass(frozen=True, slots=True)
class PathPair:
    """A pair known only by the dependency paths between its names. `labels` is None when unknown."""

    subject: str
    object: str
    paths: tuple[str, ...]
    subject_type: str | None = None
    object_type: str | None = None
    labels: tuple[str, ...] | None = None


def is_nyt(source: Source) -> bool:
    return bool(_START.match(source.head))


def read_nyt(source: Source) -> Iterator[PathPair]:
    return source.parse(source.filled_lines(), _pair)


def _pair(line: str) -> PathPair:
    if not _START.match(line):
        raise InputError("A tuple is a flag, two names and their features, parted by tabs.")
    _, subject, object_, *features = map(str.strip, line.split("\t"))
    paths = tuple(dict.fromkeys(feature for feature in features if feature.startswith("path#")))
    typed = [feature.removeprefix("ner#").split("->") for feature in features if re.match("ner#.+->.", feature)]
    types = [_commonest([pair[side] for pair in typed]) for side in (0, 1)]
    labels = [feature.removeprefix("REL$") for feature in features if feature.startswith("REL$")]
    relations = tuple(label for label in labels if label != "NA") if labels else None
    return PathPair(subject, object_, paths, types[0], types[1], relations)


def _commonest(types: list[str]) -> str | None:
    return next((_TYPES.get(name, name) for name, _ in Counter(types).most_common(1)), None)
