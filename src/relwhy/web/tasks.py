"""Long jobs, which run behind the requests one at a time and report their progress."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock, Thread
from typing import Any, Literal
from uuid import uuid4

from relwhy.errors import InputError

Progress = Callable[[int, int], None]

REMEMBERED = 100


@dataclass(slots=True)
class Task:
    """`result` is set once the task is done, and `error` if it failed. `total` is 0 while it is unknown."""

    id: str
    title: str
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    done: int = 0
    total: int = 0
    result: Any = None
    error: str | None = None

    def report(self, done: int, total: int) -> None:
        self.done, self.total = done, total


class Tasks:
    def __init__(self) -> None:
        self._tasks: list[Task] = []
        self._turn = Lock()

    def start(self, title: str, job: Callable[[Progress], object]) -> Task:
        task = Task(uuid4().hex, title)
        self._tasks.append(task)
        del self._tasks[:-REMEMBERED]
        # A daemon lets the server stop at once, which is safe: projects and models are only ever replaced whole.
        Thread(target=self._run, args=(task, job), daemon=True).start()
        return task

    def find(self, task_id: str) -> Task | None:
        return next((task for task in list(self._tasks) if task.id == task_id), None)

    def _run(self, task: Task, job: Callable[[Progress], object]) -> None:
        with self._turn:
            task.state = "running"
            try:
                task.result, task.state = job(task.report), "done"
            except (InputError, OSError) as error:
                task.error, task.state = str(error), "failed"
            except Exception:
                logging.getLogger(__name__).exception("%s failed", task.title)
                task.error, task.state = f"{task.title} failed. The server's terminal says why.", "failed"
