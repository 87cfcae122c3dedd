"""Results in a notebook: as HTML, and as a data frame. Users' text stays text."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import msgspec

from relwhy.errors import require
from relwhy.records import Evidence, Fact, Prediction, Span

if TYPE_CHECKING:
    from pandas import DataFrame

    from relwhy.explain.chains import Chain, Explanation

_SENTENCES = 3
# Translucent colours suit light and dark themes, and neither mark rests on colour alone.
_ENTITY = "font-weight:600;background:rgba(56,139,253,.22);border-radius:3px"
_RATIONALE = "text-decoration:underline 2px #d29922;text-underline-offset:3px"


def html_of(result: Any) -> str:
    """A prediction, a fact, a chain or an explanation."""
    if isinstance(result, Prediction):
        sentence = _marked(result.text, (result.head, result.tail), result.rationale)
        facts = [_claim(fact.relation, fact.subject, fact.object, fact.confidence) for fact in result.facts]
        lines = [sentence, *(facts or [f"{_text(result.label)} {_aside(f'{result.confidence:.2f}')}"])]
    elif isinstance(result, Fact):
        claim = _claim(result.relation, result.subject, result.object, result.confidence)
        lines = [f"{claim} {_aside(result.status)}", *_quotes(result.evidence), *_quotes(result.doubts)]
    else:
        lines = _chain(result) if hasattr(result, "steps") else _explanation(result)
    body = "".join(f"<div>{line}</div>" for line in lines)
    return f'<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.7;margin:.5em 0">{body}</div>'


def to_frame(results: Any) -> "DataFrame":
    """A row for each prediction, fact or other result, and for each step of a chain."""
    require("tables", "pandas")
    from pandas import DataFrame

    results = getattr(results, "chains", results)
    listed = results if isinstance(results, Iterable) else [results]
    return DataFrame([row for number, result in enumerate(listed, 1) for row in _rows(result, number)])


def _chain(chain: "Chain") -> list[str]:
    steps = (f"{_text(step.premise)} ⇒ {_text(step.conclusion)} {_aside(f'{step.belief:.2f}')}" for step in chain.steps)
    listed = "".join(f"<li>{step}</li>" for step in steps)
    return [f"A chain with belief {chain.belief:.2f}<ol>{listed}</ol>", *_quotes(chain.evidence)]


def _explanation(why: "Explanation") -> list[str]:
    remarks = filter(None, [*(obstacle.text for obstacle in why.obstacles), why.note])
    return [_claim(why.relation, why.subject, why.object, why.belief), *map(html_of, why.chains), *map(_text, remarks)]


def _rows(result: Any, number: int) -> list[dict[str, Any]]:
    row = msgspec.to_builtins(result)
    if "steps" in row:
        chain = {"chain_belief": result.belief, "evidence": [source.text for source in result.evidence]}
        return [{"chain": number, "step": at, **step, **chain} for at, step in enumerate(row["steps"], 1)]
    if isinstance(result, Fact):
        texts = {name: [source["text"] for source in row[name]] for name in ("evidence", "doubts")}
        return [row | texts | {"documents": [source.document for source in result.evidence]}]
    if "head" in row:
        words = None if result.rationale is None else " ".join(word.text for word in result.rationale)
        return [row | {"head": result.head.text, "tail": result.tail.text, "rationale": words}]
    return [row]


def _text(text: str) -> str:
    """Notebooks read what stands between two dollar signs as a formula, unless each is in an element of its own."""
    return escape(text).replace("$", "<span>$</span>")


def _aside(text: str) -> str:
    return f'<small style="opacity:.7">{_text(text)}</small>'


def _claim(relation: str, subject: str, object_: str, belief: float) -> str:
    return f"<b>{_text(relation)}</b>({_text(subject)}, {_text(object_)}) {_aside(f'{belief:.2f}')}"


def _quotes(evidence: tuple[Evidence, ...]) -> list[str]:
    quotes = []
    for source in evidence[:_SENTENCES]:
        sentence = _marked(source.text, filter(None, (source.subject, source.object)), source.rationale)
        page = f", page {source.fields['page']}" if "page" in source.fields else ""
        says = source.premise if source.stance == "asserted" else source.stance
        lead = f"<i>{_text(says)}:</i> " if says else ""
        quotes.append(f"<blockquote>{lead}{sentence} {_aside(source.document + page)}</blockquote>")
    return quotes + [_aside(f"and {len(evidence) - _SENTENCES:,} more")] * (len(evidence) > _SENTENCES)


def _marked(text: str, entities: Iterable[Span], rationale: Iterable[Span]) -> str:
    styled = [*((span, _ENTITY) for span in entities), *((span, _RATIONALE) for span in rationale)]
    edges = sorted({0, len(text), *(edge for span, _ in styled for edge in (span.start, span.end))})
    parts = []
    for start, end in pairwise(edges):
        style = ";".join(dict.fromkeys(style for span, style in styled if span.start <= start < span.end))
        parts.append(f'<span style="{style}">{_text(text[start:end])}</span>' if style else _text(text[start:end]))
    return "".join(parts)
