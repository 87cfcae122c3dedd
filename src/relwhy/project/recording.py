"""Checking feedback before it enters the history."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from relwhy.errors import InputError
from relwhy.feedback.answers import Answer
from relwhy.formats import Skipped, mention_from, read_answers
from relwhy.project import history, questions
from relwhy.project.corpus import Corpus
from relwhy.project.corrections import Correction
from relwhy.project.edits import Edit, EntityEdit, Merge, Retype, Split
from relwhy.project.replay import States
from relwhy.project.store import Store


def record(store: Store, states: States, feedback: Sequence[Answer | Edit], annotator: str) -> int:
    """All of it as one round, or none of it."""
    if not feedback:
        raise InputError("There is no feedback to record.")
    checked: list[tuple[history.Feedback, str]] = []
    edits: list[Edit] = []
    with store.reading() as db:
        for item in feedback:
            if isinstance(item, Answer):
                summary = f"{item.answer}: {questions.asked(db, item.id).text}"
                checked.append((replace(item, annotator=item.annotator or annotator), summary))
            else:
                edit = _correction(item) if isinstance(item, Correction) else _edit(states.corpus().edited(edits), item)
                edits.append(edit)
                checked.append((edit, str(edit)))
    with store.writing() as db:
        return history.append(db, checked, annotator)


def answers_from(store: Store, path: str | Path, skipped: Skipped) -> list[Answer]:
    if not (answers := list(_to_known_questions(store, path, skipped))):
        raise InputError(f"{path} has no answers. Fill in its answer column with yes, weakly, unsure, barely or no.")
    return answers


def _to_known_questions(store: Store, path: str | Path, skipped: Skipped) -> Iterator[Answer]:
    with store.reading() as db:
        for number, row in enumerate(read_answers(path, skipped), 1):
            try:
                questions.asked(db, row["id"])
            except InputError as error:
                skipped.record(f"{path}, answer {number}: {error}")
            else:
                yield Answer(**row)


def _correction(correction: Correction) -> Correction:
    """Python's callers may leave out the texts of the spans."""
    mention = mention_from(msgspec.to_builtins(correction.mention))
    if mention.label is None and mention.rationale is None:
        raise InputError("A correction needs a label, a rationale, or both.")
    return Correction(mention)


def _edit(corpus: Corpus, edit: EntityEdit) -> EntityEdit:
    edit = replace(edit, entity=corpus.identity(edit.entity))
    match edit:
        case Merge(entity, into):
            edit = Merge(entity, corpus.identity(into))
            if edit.into == entity:
                raise InputError(f"{entity!r} and {into!r} are one entity already.")
        case Split():
            edit = replace(edit, new=" ".join(edit.new.split()), documents=tuple(edit.documents))
            _check_split(corpus, edit)
        case Retype(entity, type_) if not type_.strip():
            raise InputError(f"Give {entity!r} a type, such as PER or ORG.")
    return edit


def _check_split(corpus: Corpus, split: Split) -> None:
    known = corpus.entities[split.entity]
    if split.new in ("", split.entity):
        raise InputError(f"The part that is split from {split.entity!r} needs a name of its own.")
    places = ((each, seen.document) for seen in corpus.observations for each in (seen.mention.head, seen.mention.tail))
    taken = any(entity.identity == split.entity and split.takes(entity, document) for entity, document in places)
    if not (taken and (split.name or split.documents)):
        raise InputError(
            f"Say which mentions of {split.entity!r} to split off: by name ({'; '.join(known.names[:10])}), "
            f"by document ({'; '.join(known.documents[:10])}), or both."
        )
