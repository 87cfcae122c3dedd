"""The store, and the `Project` that every interface calls.

Going in: `inputs` and `uploads` find files, and `adding` reads them into `parts` of the `store`, by way of `sources`.
Feedback: `recording` checks answers to `questions` and `audits`, `edits` and `corrections`, and `history` keeps them.
Coming out: `replay` joins the `corpus`, the `rules`, the last of the `fits` and the history into a `state`, from which
`facts`, `evidence`, `overview` and `training` read.
"""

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
