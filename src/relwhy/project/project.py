"""The one door to a project, for the command line, the app and Python."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Unpack

from relwhy import explain
from relwhy.beliefs import Question
from relwhy.errors import InputError
from relwhy.explain import Explanation, RuleReport, Step, Suggestion
from relwhy.feedback import choosing
from relwhy.feedback.agreement import Agreement, agreement
from relwhy.feedback.answers import Answer
from relwhy.feedback.audit import Precision, precision
from relwhy.feedback.questions import fact_question, rule_question
from relwhy.formats import Provenance, Skipped, format_of, write_facts
from relwhy.formats.output import Out
from relwhy.logic import BELIEVED, Declaration, RuleError, check_rules
from relwhy.project import adding, audits, documents, evidence, fits, history, overview, questions, recording, rules
from relwhy.project.corrections import Correction
from relwhy.project.edits import Edit
from relwhy.project.facts import Facts, change_between, neighbours, resolve, select
from relwhy.project.history import Entry
from relwhy.project.names import first_spelling
from relwhy.project.recent import Recent
from relwhy.project.replay import States
from relwhy.project.results import Added, Change, DocumentSummary, EntitySummary, Overview, RulesFile
from relwhy.project.sources import recipe_of, remember
from relwhy.project.store import Store
from relwhy.project.training import training_mentions
from relwhy.reader import Reader
from relwhy.records import Fact, Mention, Status, Triple


class Project:
    """A folder of documents, rules and feedback. Any number of threads and processes may use one at a time."""

    def __init__(self, path: str | Path, *, create: bool = False) -> None:
        self.path = Path(path)
        self._store = Store(self.path, create=create)
        self._states, self._readers = States(self._store), Recent[Reader](1)
        if create:
            rules.start(self._store)

    def overview(self) -> Overview:
        return overview.describe(self._store, self._states.now() if self.learned else None)

    def close(self) -> None:
        """Optional: leave the beliefs on disk as they are now, which spares the next process the replay."""
        self._states.keep()

    # Documents

    def add(self, *paths: str | Path, **options: Unpack[adding.Options]) -> Added:
        """Add files and folders of documents, mentions or known facts. `model` and `entities` are remembered."""
        return adding.add(self._store, paths, **options)

    def upload(self, files: Mapping[str, bytes]) -> Added:
        """Add files that are given by name and content, skipping what is bad. The project keeps a copy of each."""
        return adding.upload(self._store, files)

    def documents(self, search: str = "") -> list[DocumentSummary]:
        return documents.listed(self._store, search)

    def remove(self, *names: str | Path) -> int:
        return documents.remove(self._store, map(str, names))

    def entities(self, search: str = "") -> list[EntitySummary]:
        corpus = self._states.corpus()
        return [corpus.entities[name] for name in corpus.containing(search)]

    def identities(self, name: str) -> list[str]:
        """The entities that go by a name."""
        return self._states.corpus().identities(name)

    def names_of(self, identities: Iterable[str]) -> dict[str, str | None]:
        """How the documents first spell each entity."""
        table = self._states.corpus().table
        return {identity: first_spelling(table, identity) for identity in identities}

    def reader(self) -> Reader | None:
        """The model that reads the documents, if there is one."""
        recipe = recipe_of(self._store)
        return self._readers.get(recipe, partial(Reader.load, recipe.model)) if recipe.model else None

    def use_model(self, model: str | Path) -> None:
        """Read the documents that are added from now on with this model."""
        recipe = recipe_of(self._store, model=model).pinned()
        with self._store.writing() as db:
            remember(self._store, db, recipe)

    # Rules and learning

    def rules_file(self) -> RulesFile:
        return rules.read(self._store)

    def save_rules(self, text: str, version: str) -> RulesFile:
        """Raises EditedMeanwhile unless the file on disk still has this version."""
        return rules.save(self._store, text, version)

    def declarations(self) -> tuple[Declaration, ...]:
        return self._states.now().stated.declarations

    def check_rules(self, text: str) -> list[RuleError]:
        return check_rules(text, self._states.corpus().relations)

    def rules(self, text: str | None = None) -> list[RuleReport]:
        """How each rule of rules.txt, or of a draft of it, fares. It need not have been learnt."""
        state = self._states.now()
        stated = rules.parse(self._store, self.rules_file().text if text is None else text, state.corpus)
        beliefs = state.beliefs if stated == state.stated else state.beliefs.updated(state.verdicts, stated)
        return explain.report_rules(beliefs.view, stated)

    def unmatched_rules(self) -> list[RuleReport]:
        """The learnt rules with a phrase or relation that holds nowhere."""
        return overview.unmatched(self._states.now())

    def suggest(self, limit: int = 20) -> list[Suggestion]:
        beliefs = self._states.now().beliefs
        return explain.suggest(beliefs.view, beliefs.rules, limit)

    def learn(self, beliefs: str = "default", progress: Callable[[int, int], None] | None = None) -> Overview:
        self._states.learn(beliefs, progress)
        return self.overview()

    @property
    def learned(self) -> bool:
        with self._store.reading() as db:
            return fits.latest(db) is not None

    def out_of_date(self) -> str | None:
        """Why `learn` is due, if it is."""
        return overview.out_of_date(self._store)

    # Facts

    def facts(
        self,
        relation: str | None = None,
        entity: str | None = None,
        search: str = "",
        minimum: float = BELIEVED,
        status: Status | None = None,
    ) -> Facts:
        """The most believed first. `search` is a part of either entity's name."""
        state = self._states.now()
        groups = [state.corpus.identities(entity) or [entity]] if entity else []
        groups += [state.corpus.containing(search)] if search else []
        return select(state, state.relations if relation is None else [relation], groups, minimum, status)

    def fact(self, relation: str, x: str, y: str) -> Fact:
        """One fact, believed or not."""
        state = self._states.now()
        return evidence.fact_of(state, resolve(state, relation, x, y))

    def neighbours(self, x: str, y: str, limit: int = 12) -> list[Triple]:
        """The most believed facts about each of two entities."""
        return neighbours(self._states.now(), x, y, limit)

    def why(self, relation: str, x: str, y: str, limit: int = 3) -> Explanation:
        state = self._states.now()
        fact, beliefs, sentences = resolve(state, relation, x, y), state.beliefs, partial(evidence.showing, state)
        return explain.why(beliefs.view, beliefs.rules, relation, fact.subject, fact.object, sentences, limit)

    def export(self, facts: Iterable[Fact], out: Out, format: str | None = None, overwrite: bool = False) -> None:
        """Write facts with their provenance. A file's name can tell the format."""
        provenance = Provenance(recipe_of(self._store).model, self._states.now().point.fit.rules)
        format = format or (format_of(out) if isinstance(out, str | Path) else "jsonl")
        write_facts(facts, out, format, provenance, overwrite=overwrite)

    def training_mentions(self) -> Iterator[Mention]:
        return training_mentions(self._states.now())

    # Questions

    def ask(
        self, n: int = 10, strategy: str = "default", annotator: str | None = None, seed: int = 0
    ) -> list[Question]:
        """Questions that nobody has answered or, given an annotator, that they have not."""
        beliefs = self._states.now(hasty=True).beliefs
        answered = {each.id for each in history.answers_in(self.history()) if annotator in (None, each.annotator)}
        return questions.keep(self._store, choosing.ask(beliefs, n, strategy, answered, seed))

    def question_on_fact(self, relation: str, x: str, y: str) -> Question:
        state = self._states.now()
        fact = resolve(state, relation, x, y)
        return questions.keep(self._store, [fact_question(state.beliefs, relation, fact.subject, fact.object)])[0]

    def question_on_step(self, step: Step) -> Question:
        if step.rule is None:
            raise InputError("This step is no implication. Judge its fact instead.")
        return questions.keep(self._store, [rule_question(self._states.now().beliefs, step.rule)])[0]

    def audit(self, n: int = 20, relation: str | None = None) -> list[Question]:
        """Random facts to check. Answers to these never train."""
        return audits.draw(self._store, self._states.now(), n, relation)

    def precision(self) -> list[Precision]:
        return precision(audits.checks(self._store, self._states.now()))

    # Feedback

    def read_answers(self, path: str | Path, skipped: Skipped | None = None) -> list[Answer]:
        return recording.answers_from(self._store, path, skipped or Skipped())

    def record(self, *feedback: Answer | Edit, annotator: str | None = None) -> int:
        """Put feedback into the history, safe on the disk, without waiting for the beliefs. Returns its round."""
        return recording.record(self._store, self._states, feedback, annotator or "")

    def changes(self, round_: int, since: int | None = None) -> Change:
        """What a round changed, or all the rounds from `since` up to it."""
        with self._store.reading() as db:
            end = history.end_of(db, round_)
        return change_between(round_, self._states.after(min(since or round_, round_) - 1), self._states.after(end))

    def answer(self, answers: Iterable[Answer] | str | Path) -> Change:
        """Record answers, or a file of them, and update the beliefs."""
        return self.changes(self.record(*(self.read_answers(answers) if isinstance(answers, str | Path) else answers)))

    def undo(self, id: int | str | None = None, annotator: str | None = None) -> int:
        """Take back an entry, the answers to a question, or the last round. Returns the round of the undo."""
        with self._store.writing() as db:
            return history.undo(db, id, annotator)

    def history(self) -> list[Entry]:
        with self._store.reading() as db:
            return history.read(db)

    def corrections(self) -> list[Mention]:
        return [edit.mention for edit in history.edits_in(self.history()) if isinstance(edit, Correction)]

    def agreement(self) -> Agreement:
        return agreement(history.answers_in(self.history()))
