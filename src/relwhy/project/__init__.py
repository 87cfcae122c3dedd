"""The store, and the `Project` that every interface calls."""

from relwhy.feedback.answers import Answer
from relwhy.project.corrections import Correction
from relwhy.project.edits import Ignore, Merge, Retype, Split
from relwhy.project.facts import Facts
from relwhy.project.history import Entry
from relwhy.project.project import Project
from relwhy.project.results import Added, Change, DocumentSummary, EntitySummary, Overview, RulesFile
from relwhy.project.rules import EditedMeanwhile
from relwhy.project.store import is_project

__all__ = [
    "Added", "Answer", "Change", "Correction", "DocumentSummary", "EditedMeanwhile", "EntitySummary", "Entry", "Facts",
    "Ignore", "Merge", "Overview", "Project", "Retype", "RulesFile", "Split", "is_project",
]  # fmt: skip
