import re

import pytest

from relwhy.records import Entity, Mention


@pytest.fixture
def mention():
    """Makes a mention of a sentence in which [the head], <the tail> and {other entities} are marked."""

    def make(marked):
        text, entities, roles = "", [], {}
        for plain, sign, name in re.findall(r"([^\[<{]*)(?:([\[<{])([^\]>}]*).)?", marked):
            text += plain + name
            if sign:
                entities.append(Entity(len(text) - len(name), len(text), name, "TIME" if name[-4:].isdigit() else None))
                roles[sign] = entities[-1]
        return Mention(text, roles["["], roles["<"], entities=tuple(entities))

    return make
