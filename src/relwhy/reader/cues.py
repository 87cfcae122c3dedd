"""Rationale labels from a list of cue words per relation (the paper's Table 4)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from relwhy.errors import InputError
from relwhy.labels import split_label
from relwhy.reader.passages import in_text_order
from relwhy.records import Mention, Span
from relwhy.text.words import WORD, split_words


def with_cues(mentions: Sequence[Mention], cues: Mapping[str, Sequence[str]]) -> list[Mention]:
    """Give each mention without a rationale the cues of its relation that stand between its entities."""
    names = {name for mention in mentions for label in mention.labels for name in (label, split_label(label)[0])}
    for name in cues.keys() - names:
        advice = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, names, 1))
        raise InputError(f"The cue words name the relation {name!r}, which is not in the training data.{advice}")
    phrases = {name: [WORD.findall(cue.casefold()) for cue in listed] for name, listed in cues.items()}

    def cued(mention: Mention) -> Mention:
        own = [cue for x in mention.labels for name in {x, split_label(x)[0]} for cue in phrases.get(name, ())]
        found = find_cues(mention, own)
        return replace(mention, rationale=found) if found and mention.rationale is None else mention

    return [cued(mention) for mention in mentions]


def find_cues(mention: Mention, cues: Sequence[list[str]]) -> tuple[Span, ...]:
    first, second = in_text_order(mention)
    words = [word for word in split_words(mention.text) if first.end <= word.start < second.start]
    folded = [word.text.casefold() for word in words]
    hits = {
        i + j for cue in cues for i in range(len(words)) if folded[i : i + len(cue)] == cue for j in range(len(cue))
    }
    return tuple(words[place] for place in sorted(hits))
