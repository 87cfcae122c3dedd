"""Reading and writing users' files, one module for each format."""

from relwhy.formats.exports import FACT_FORMATS, format_of, write_facts
from relwhy.formats.inputs import SUFFIXES, InputFile, find_files, read_documents, read_inputs
from relwhy.formats.kinds import Item
from relwhy.formats.marked import parse_marked
from relwhy.formats.mentions import mention_from, read_mentions
from relwhy.formats.nyt import PathPair
from relwhy.formats.questions import read_answers, write_questions
from relwhy.formats.regroup import facts_of
from relwhy.formats.source import Skipped, read_text
from relwhy.formats.terms import Term, read_cues, read_terms
from relwhy.formats.turtle import Provenance

__all__ = [
    "FACT_FORMATS",
    "SUFFIXES",
    "InputFile",
    "Item",
    "PathPair",
    "Provenance",
    "Skipped",
    "Term",
    "facts_of",
    "find_files",
    "format_of",
    "mention_from",
    "parse_marked",
    "read_answers",
    "read_cues",
    "read_documents",
    "read_inputs",
    "read_mentions",
    "read_terms",
    "read_text",
    "write_facts",
    "write_questions",
]
