"""Questions, written to a file to fill in or shown to a person."""

from collections.abc import Sequence
from pathlib import Path

from relwhy.beliefs import Question
from relwhy.cli._facts import print_sentences
from relwhy.cli._output import print_json, print_lines, print_notes
from relwhy.cli._words import command, count
from relwhy.errors import InputError
from relwhy.feedback.answers import GRADES
from relwhy.formats import format_of, write_questions
from relwhy.logic.formulae import quote


def put(questions: Sequence[Question], folder: Path, out: Path | None, overwrite: bool, as_json: bool) -> None:
    yes, *others = GRADES
    if out:
        if out.suffix.lower() not in (".csv", ".tsv", ".jsonl"):
            raise InputError(f"Questions cannot be written to {out}. End its name with .csv, .tsv or .jsonl.")
        write_questions(questions, out, format_of(out), overwrite=overwrite)
        wrote = f"Wrote {count(len(questions), 'question')} to {out}. Give each an answer: {', '.join(GRADES)}."
        print_notes([wrote, f"Then run: {command('answer', folder, out)}"])
    if as_json:
        print_json(questions)
    elif questions and not out:
        for question in questions:
            print_question(question)
        print_notes(
            [
                f"Answer one with: {command('answer', folder, questions[0].id, yes)}  (or {', '.join(others)})",
                f"Answer many with --out questions.csv, or in the app: {command('serve', folder)}",
            ]
        )


def print_question(question: Question) -> None:
    print_lines([f"{question.id}  {question.text}"])
    if len(question.patterns) > 1:
        print_lines(["      phrases: " + " | ".join(map(quote, question.patterns))])
    print_sentences(question.examples, len(question.examples))
    print_lines([""])
