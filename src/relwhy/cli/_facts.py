"""Facts and their sentences, shown to a person."""

from collections.abc import Iterable

from rich.text import Text

from relwhy.cli._output import console, highlight, printable
from relwhy.records import Evidence, Fact, Span

SENTENCES_SHOWN = 2


def print_facts(facts: Iterable[Fact]) -> int:
    """Returns how many there were."""
    count = 0
    for fact in facts:
        count += 1
        subject = _named(fact.subject, [evidence.subject for evidence in fact.evidence[:1]])
        object_ = _named(fact.object, [evidence.object for evidence in fact.evidence[:1]])
        status = "" if fact.status == "stated" else f"  ({fact.status})"
        triple = (subject, "bold cyan"), " -[", (printable(fact.relation), "bold"), "]-> ", (object_, "bold cyan")
        console().print(Text.assemble(f"{fact.confidence:.2f}  ", *triple, (status, "dim")))
        for sentences in (fact.evidence, fact.doubts):
            for evidence in sentences[:SENTENCES_SHOWN]:
                print_evidence(evidence)
            if len(sentences) > SENTENCES_SHOWN:
                console().print(f"      and {len(sentences) - SENTENCES_SHOWN:,} more", style="dim")
    return count


def _named(identity: str, spans: list[Span | None]) -> str:
    """An id such as Q7259 is shown with the name that it has in the text."""
    words = [word for span in spans if span for word in span.text.split()]
    told = not words or any(word[:4].casefold() in identity.casefold() for word in words)
    return printable(identity if told else f"{identity} ({' '.join(words)})")


def print_evidence(evidence: Evidence, indent: int = 6) -> None:
    """The sentence, then its source and the words that say so: those are named, since colour may not be there."""
    entities = [span for span in (evidence.subject, evidence.object) if span]
    stance = "" if evidence.stance == "asserted" else f"{evidence.stance}: "
    page = f", page {evidence.fields['page']}" if "page" in evidence.fields else ""
    words = " ".join(word.text for word in evidence.rationale)
    notes = "; ".join(filter(None, [evidence.document + page, words and f'because of "{words}"']))
    sentence = highlight(evidence.text, entities, evidence.rationale)
    console().print(
        Text.assemble(" " * indent, (stance, "red"), sentence, (printable(notes and f"  ({notes})"), "dim"))
    )
