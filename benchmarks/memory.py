"""The resident memory of a process together with its workers, sampled from outside."""

import threading
from contextlib import contextmanager, suppress
from itertools import count

import psutil

INTERVAL = 0.02  # seconds


@contextmanager
def sampled(pid):
    """Gives a list that gains the megabytes of each moment. Pages that the processes share count for each."""
    megabytes, done = [], threading.Event()

    def sample():
        root, family = psutil.Process(pid), []
        for number in count():
            with suppress(psutil.NoSuchProcess):
                known, family = family, []  # If one has ended, they are listed anew.
                known = known if known and number % 25 else [root, *root.children(recursive=True)]
                megabytes.append(sum(process.memory_info().rss for process in known) / 1e6)
                family = known
            if done.wait(INTERVAL):
                return

    (thread := threading.Thread(target=sample)).start()
    try:
        yield megabytes
    finally:
        done.set()
        thread.join()
