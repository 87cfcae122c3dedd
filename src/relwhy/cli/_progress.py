"""Progress and notes on standard error: a bar in a terminal, and a line now and then in a log."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from relwhy.cli._output import console, printable

LOG_INTERVAL = 30  # Seconds.


class Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        console(stderr=True).print(printable(record.getMessage()))


@contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a callback that takes the steps done and the steps in all."""
    errors, log, notes = console(stderr=True), logging.getLogger("relwhy"), Notes()
    left = TimeRemainingColumn(elapsed_when_finished=True)
    parts = TextColumn(title), BarColumn(), TaskProgressColumn(), left, TextColumn("left")
    bar = Progress(*parts, console=errors, transient=True, disable=not errors.is_terminal, redirect_stdout=False)
    task, logged = bar.add_task(title, total=None), time.monotonic()

    def update(done: int, total: int) -> None:
        nonlocal logged
        bar.update(task, completed=done, total=total)
        if bar.disable and time.monotonic() - logged > LOG_INTERVAL and (seconds := bar.tasks[0].time_remaining):
            errors.print(f"{title}: {done / total:.0%}, {timedelta(seconds=seconds)} left")
            logged = time.monotonic()

    log.setLevel(logging.INFO)
    log.addHandler(notes)
    try:
        with bar:
            yield update
    finally:
        log.removeHandler(notes)
