"""What one server serves."""

from contextlib import suppress
from pathlib import Path
from threading import Thread

from relwhy.errors import InputError
from relwhy.project import Project, is_project
from relwhy.web.corrections import Corrections, FileCorrections, ProjectCorrections
from relwhy.web.readers import Readers
from relwhy.web.removals import Removals
from relwhy.web.tasks import Tasks


class Server:
    def __init__(self, project: Project | None, readers: Readers, corrections: Path) -> None:
        """`corrections` is the folder for them when there is no project."""
        self.project, self.readers, self.tasks, self.removals = project, readers, Tasks(), Removals()
        self.corrections: Corrections = ProjectCorrections(project) if project else FileCorrections(corrections)

    def warm_up(self) -> None:
        """Load the beliefs behind the first requests, while the user is still opening the page."""
        Thread(target=self._load, daemon=True).start()

    def _load(self) -> None:
        with suppress(InputError, OSError):  # The request that needs it will say what is wrong.
            if self.project and self.project.learned:
                self.project.ask(1)
                self.project.entities()


def open_project(folder: Path, new: bool) -> Project:
    """A mistyped name must not pass for an empty project, so only an empty folder becomes one unasked."""
    create = new or (folder.is_dir() and not any(folder.iterdir()))
    if not create and not is_project(folder):
        raise InputError(f"{folder} is not a project. Check the name, or start one there: relwhy serve {folder} --new")
    return Project(folder, create=create)
