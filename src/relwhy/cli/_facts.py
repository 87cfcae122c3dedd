"""Facts and their sentences, shown to a person."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from relwhy.cli._output import console, highlight, printable
from relwhy.records import Evidence, Fact, Span
from relwhy.web.names import readable

SENTENCES_SHOWN = 2


def print_facts(facts: Iterable[Fact]) -> int:
    """Returns how many there were."""
    count = 0
    for fact in facts:
        count += 1
        print_claim(fact)
        each_is_needed = any(evidence.premise for evidence in fact.evidence)
        print_sentences(fact.evidence, len(fact.evidence) if each_is_needed else SENTENCES_SHOWN)
        print_sentences(fact.doubts)
    return count


def print_claim(fact: Fact, believed: bool = True) -> None:
    remark = "not believed" if not believed else "" if fact.status == "stated" else fact.status
    own = next((evidence for evidence in (*fact.evidence, *fact.doubts) if not evidence.premise), None)
    subject, object_ = (
        _named(fact.subject, own.subject if own else None),
        _named(fact.object, own.object if own else None),
    )
    triple = (subject, "bold cyan"), " -[", (printable(fact.relation), "bold"), "]-> ", (object_, "bold cyan")
    console().print(Text.assemble(f"{fact.confidence:.2f}  ", *triple, (remark and f"  ({remark})", "dim")))


def print_sentences(sentences: Sequence[Evidence], most: int = SENTENCES_SHOWN, indent: int = 6) -> None:
    for evidence in sentences[:most]:
        console().print(Text(" " * indent) + _sentence(evidence))
    if len(sentences) > most:
        console().print(f"{' ' * indent}and {len(sentences) - most:,} more", style="dim")


def _named(identity: str, span: Span | None) -> str:
    return printable(readable(identity, span.text if span else None))


def _sentence(evidence: Evidence) -> Text:
    """The sentence, then its source and the words that say so: those are named, since colour may not be there."""
    entities = [span for span in (evidence.subject, evidence.object) if span]
    stance = "" if evidence.stance == "asserted" else f"{evidence.stance}: "
    premise = f"{evidence.premise}: " if evidence.premise else ""
    page = f", page {evidence.fields['page']}" if "page" in evidence.fields else ""
    words = " ".join(word.text for word in evidence.rationale)
    notes = "; ".join(filter(None, [evidence.document + page, words and f'because of "{words}"']))
    sentence = highlight(evidence.text, entities, evidence.rationale)
    source = printable(notes and f"  ({notes})")
    return Text.assemble((stance, "red"), (printable(premise), "dim"), sentence, (source, "dim"))
