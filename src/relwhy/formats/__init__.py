"""Reading and writing users' files, one module for each format."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from relwhy.formats.exports import FACT_FORMATS as FACT_FORMATS
    from relwhy.formats.exports import format_of as format_of
    from relwhy.formats.exports import write_facts as write_facts
    from relwhy.formats.inputs import SUFFIXES as SUFFIXES
    from relwhy.formats.inputs import InputFile as InputFile
    from relwhy.formats.inputs import find_files as find_files
    from relwhy.formats.inputs import read_documents as read_documents
    from relwhy.formats.inputs import read_inputs as read_inputs
    from relwhy.formats.inputs import read_mentions as read_mentions
    from relwhy.formats.kinds import Item as Item
    from relwhy.formats.marked import parse_marked as parse_marked
    from relwhy.formats.mentions import mention_from as mention_from
    from relwhy.formats.nyt import PathPair as PathPair
    from relwhy.formats.questions import read_answers as read_answers
    from relwhy.formats.questions import write_questions as write_questions
    from relwhy.formats.regroup import facts_of as facts_of
    from relwhy.formats.skipped import Skipped as Skipped
    from relwhy.formats.source import read_text as read_text
    from relwhy.formats.terms import Term as Term
    from relwhy.formats.terms import read_cues as read_cues
    from relwhy.formats.terms import read_terms as read_terms
    from relwhy.formats.turtle import Provenance as Provenance
else:
    _HOMES = {
        "exports": ("FACT_FORMATS", "format_of", "write_facts"),
        "inputs": ("SUFFIXES", "InputFile", "find_files", "read_documents", "read_inputs", "read_mentions"),
        "kinds": ("Item",),
        "marked": ("parse_marked",),
        "mentions": ("mention_from",),
        "nyt": ("PathPair",),
        "questions": ("read_answers", "write_questions"),
        "regroup": ("facts_of",),
        "skipped": ("Skipped",),
        "source": ("read_text",),
        "terms": ("Term", "read_cues", "read_terms"),
        "turtle": ("Provenance",),
    }
    __all__ = [name for names in _HOMES.values() for name in names]

    def __getattr__(name):
        """Import a format on first use, so that predicting does not wait for the others."""
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
