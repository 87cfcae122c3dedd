"""The reasons for a fact, for programs and for people."""

from typing import Any

import msgspec

from relwhy.cli._facts import print_claim, print_sentences
from relwhy.cli._output import print_lines
from relwhy.cli._words import count
from relwhy.explain.chains import Chain, Explanation, Step
from relwhy.logic import BELIEVED
from relwhy.records import Fact

SENTENCES_SHOWN = 3
RELIED_ON = 0.9

_SOURCES = {
    "description": "the relation's description",
    "answer": "from an answer",
    "symmetry": "the relation is symmetric",
    "reader": "the reader's label",
    "given": "given or confirmed",
}


def chain_records(explanation: Explanation, fact: Fact) -> list[dict[str, Any]]:
    """One for each chain, with what is known of the fact as a whole. With no chain, one record has no steps."""
    whole = {
        "confidence": explanation.belief,
        "obstacles": explanation.obstacles,
        "note": explanation.note,
        "doubts": fact.doubts,
    }
    chains = explanation.chains or [Chain(explanation.belief, fact.evidence, ())]
    return [msgspec.to_builtins(chain) | whole for chain in chains]


def print_explanation(explanation: Explanation, fact: Fact) -> None:
    print_claim(fact, believed=fact.confidence >= BELIEVED)
    for number, chain in enumerate(explanation.chains, 1):
        _print_chain(number, chain)
    sections = [(explanation.note, fact.evidence)] if explanation.note else []
    sections += [("These sentences lend it no support:", fact.doubts)] if fact.doubts else []
    sections += [(obstacle.text, obstacle.evidence) for obstacle in explanation.obstacles]
    print_lines([""] if sections else [])
    for heading, sentences in sections:
        print_lines([heading])
        print_sentences(sentences, SENTENCES_SHOWN, indent=2)


def _print_chain(number: int, chain: Chain) -> None:
    weaker = "  (other sentences say it better)" if chain.reliance < RELIED_ON else ""
    print_lines(["", f"Chain {number}, belief {chain.belief:.2f}{weaker}"])
    print_sentences(chain.evidence, max(SENTENCES_SHOWN, len(chain.steps)), indent=2)
    print_lines(map(_step_line, chain.steps))
    names = {letter: name for step in chain.steps for letter, name in step.entities.items()}
    if len(names) > 2:
        print_lines(["  where " + ", ".join(f"{letter} is {names[letter]}" for letter in sorted(names))])


def _step_line(step: Step) -> str:
    if step.source == "rule":
        source = f"your rule, line {step.line}"
    elif step.source == "model":
        source = f"learnt from {count(step.support, 'pair')}" if step.support else "learnt"
    else:
        source = _SOURCES[step.source]
    implication = f"{step.premise} => {step.conclusion}" if step.rule else step.conclusion
    return f"  {step.belief:.2f}  {implication}  ({source})"
