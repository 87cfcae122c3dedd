"""Where a writer's bytes go: an open stream, or a file that appears whole or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import msgspec

from relwhy.files import sync, writing

Out = str | Path | IO[bytes]


@contextmanager
def output(out: Out, *, overwrite: bool = False) -> Iterator[IO[bytes]]:
    if isinstance(out, str | Path):
        with writing(Path(out), overwrite=overwrite) as draft, draft.open("wb") as file:
            yield file
    else:
        yield out
        out.flush()


@contextmanager
def output_folder(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A draft folder. Where a folder is there already, only its files of the same names are replaced."""
    if not path.is_dir() or (not overwrite and any(path.iterdir())):
        with writing(path, overwrite=overwrite) as draft:
            draft.mkdir()
            yield draft
        return
    with TemporaryDirectory(dir=path, prefix=".") as scratch:
        yield Path(scratch)
        for file in Path(scratch).iterdir():
            sync(file)
            file.replace(path / file.name)


def write_json_lines(records: Iterable[object], out: IO[bytes]) -> None:
    for record in records:
        out.write(msgspec.json.encode(record) + b"\n")


def write_json_array(records: Iterable[object], out: IO[bytes]) -> None:
    out.write(b"[")
    for number, record in enumerate(records):
        out.write((b",\n" if number else b"\n") + msgspec.json.encode(record))
    out.write(b"\n]\n")
