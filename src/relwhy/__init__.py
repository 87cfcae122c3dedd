"""Find relations in text, see why each is believed, and correct the reason."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# These libraries read their switches when they are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from relwhy.display import to_frame
    from relwhy.errors import InputError
    from relwhy.extraction.facts import extract
    from relwhy.project import Project
    from relwhy.reader import Reader
    from relwhy.records import Entity, Mention, Span

__all__ = ["Entity", "InputError", "Mention", "Project", "Reader", "Span", "extract", "to_frame"]

_HOMES = {
    "InputError": "errors",
    "Project": "project",
    "Reader": "reader",
    "extract": "extraction.facts",
    "to_frame": "display",
}


def __getattr__(name: str) -> Any:
    """Import public names on first use, so that the command line starts at once."""
    if name not in __all__:
        raise AttributeError(f"module 'relwhy' has no attribute {name!r}")
    return getattr(import_module(f"relwhy.{_HOMES.get(name, 'records')}"), name)
