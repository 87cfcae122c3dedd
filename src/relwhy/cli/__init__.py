"""The command line. Each command is the function of its own name in the module of its own name.

A command imports what it needs only when it runs, which keeps `--help` quick.
"""

import errno
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from relwhy.errors import InputError

SECTIONS = {
    "Try it": ("demo", "predict", "extract"),
    "Build a knowledge base": ("add", "learn", "facts", "why", "rules"),
    "Review it": ("serve", "ask", "answer", "judge", "audit", "history", "undo"),
    "Mend its documents and entities": ("documents", "remove", "entities", "merge", "split", "retype", "ignore"),
    "Train a reader": ("train", "evaluate", "convert"),
}


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), self.commands[name].get_short_help_str(99)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except (InputError, OSError) as error:
            full = isinstance(error, OSError) and error.errno == errno.ENOSPC
            raise BadInput("The disk is full. Free some space, and run it again." if full else str(error)) from error


@click.group(
    cls=Commands,
    commands=[getattr(import_module(f"{__name__}.{name}"), name) for names in SECTIONS.values() for name in names],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="relwhy")
def main() -> None:
    """Find relations in text, see why each is believed, and correct the reason."""
    gc.set_threshold(100_000)  # Looking for garbage among a corpus's new objects doubles the time to load it.
    if isinstance(sys.stdout, TextIOWrapper):  # A pipe on Windows has a legacy encoding, which lacks most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
