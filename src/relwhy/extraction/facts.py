"""Facts straight from documents, with no project."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from relwhy.extraction.jobs import Recipe, batches, run_all
from relwhy.extraction.observations import Observation
from relwhy.extraction.observer import Observer
from relwhy.formats import read_documents
from relwhy.reader import Reader
from relwhy.records import Document, Evidence, Fact
from relwhy.text.sentences import copy_key

Source = str | Path | Document


def extract(
    sources: Source | Iterable[Source],
    model: str | Path | Reader = "wiki",
    entities: str | Path | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
) -> Iterator[Fact]:
    """The facts of each document in turn. A string is the text itself; a `Path` is a file or a folder.

    A model given by name runs on every core when the input is large; a loaded `Reader` runs in this process.
    """
    documents = _documents([sources] if isinstance(sources, Source) else sources)
    entities = None if entities is None else str(entities)
    if isinstance(model, str | Path):
        results = run_all(facts_in, documents, Recipe(str(model), entities), scheduler, threads)
        return (fact for _, facts in results for fact in facts)
    job = partial(facts_in, Observer(model, entities))
    return (fact for batch in batches(documents) for facts in job(batch) for fact in facts)


def facts_in(observer: Observer, documents: Sequence[Document], local_names: bool = False) -> list[list[Fact]]:
    observed = observer.observe(documents, related_only=True, local_names=local_names)
    return [merge_facts(document, observations) for document, observations in zip(documents, observed, strict=True)]


def merge_facts(document: Document, observations: Iterable[Observation]) -> list[Fact]:
    """A fact needs a sentence that asserts it, and is as sure as its surest. Copies of a sentence are shown once."""
    sentences: dict[tuple[str, str, str], dict[str, tuple[float, Evidence]]] = defaultdict(dict)
    for observation in observations:
        for claim in observation.claims:
            triple = observation.triple(claim)
            found = claim.confidence, observation.evidence(claim.reversed, claim.rationale, document.fields)
            seen, key = sentences[triple.relation, triple.subject, triple.object], copy_key(observation.mention.text)
            seen[key] = max(
                seen.get(key, found), found, key=lambda one: (one[1].stance == "asserted", round(one[0], 3))
            )

    facts = []
    for (relation, subject, object_), seen in sentences.items():
        ranked = sorted(seen.values(), key=lambda one: -one[0])
        if asserted := [(confidence, evidence) for confidence, evidence in ranked if evidence.stance == "asserted"]:
            support = tuple(evidence for _, evidence in asserted)
            doubts = tuple(evidence for _, evidence in ranked if evidence.stance != "asserted")
            facts.append(Fact(relation, subject, object_, asserted[0][0], support, doubts))
    return facts


def _documents(sources: Iterable[Source]) -> Iterator[Document]:
    for number, source in enumerate(sources, 1):
        if isinstance(source, Path):
            yield from read_documents(source)
        else:
            yield Document(f"text {number}", source) if isinstance(source, str) else source
