"""rules.txt belongs to the user: it is saved only over the text that they saw."""

from contextlib import suppress
from hashlib import sha256

from relwhy.errors import InputError
from relwhy.files import writing
from relwhy.formats import read_text
from relwhy.logic import RuleSet, parse_rules
from relwhy.project import constants
from relwhy.project.corpus import Corpus
from relwhy.project.results import RulesFile
from relwhy.project.store import Store

FILE = "rules.txt"

TEMPLATE = """\
# Name the relations that you want, and say what implies them. For example:
#
# relation birthplace(PER, LOC) "X was born in Y"
# "X is a native of Y" => birthplace(X, Y)
# birthplace(X, Y) & Y != Z => !birthplace(X, Z)
#
# The reader's own relations can be premises:
#
# `place of birth`(X, Y) => birthplace(X, Y)

"""


class EditedMeanwhile(InputError):
    """The file on disk is no longer the one that was read."""


def start(store: Store) -> None:
    with suppress(FileExistsError), (store.folder / FILE).open("x", encoding="utf-8") as file:
        file.write(TEMPLATE)


def read(store: Store) -> RulesFile:
    path = store.folder / FILE
    return _versioned(read_text(path) if path.exists() else "")


def save(store: Store, text: str, version: str) -> RulesFile:
    path = store.folder / FILE
    with store.turn("rules"), writing(path.resolve(), overwrite=True) as draft:
        draft.write_bytes(text.encode())
        if read(store).version != version:
            raise EditedMeanwhile(f"{path} has changed on disk since it was opened. Load it again, then save.")
    return _versioned(text)


def parse(store: Store, text: str, corpus: Corpus) -> RuleSet:
    source = str(store.folder / FILE)
    stated = parse_rules(text, source, corpus.relations)
    constants.check(stated, corpus, source)
    return constants.identified(stated, corpus)


def _versioned(text: str) -> RulesFile:
    return RulesFile(text, sha256(text.encode()).hexdigest()[:16])
