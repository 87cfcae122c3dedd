"""A project made from the bundled sample: a dozen local news stories about invented people and firms."""

import shutil
from pathlib import Path

from relwhy.errors import InputError
from relwhy.project.project import Project

SAMPLE = Path(__file__).parent / "sample"


def build_demo(folder: str | Path) -> Project:
    """An earlier demo in the folder keeps its rules and answers."""
    folder = Path(folder)
    if not all((folder / part.name).exists() for part in SAMPLE.iterdir()):
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder} has other files in it. Name a new folder: relwhy demo FOLDER")
        shutil.copytree(SAMPLE, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    project = Project(folder, create=True)
    project.add(folder / "news", entities=folder / "names.csv", model="none")
    project.learn()
    return project
