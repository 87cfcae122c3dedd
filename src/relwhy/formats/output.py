"""Where a writer's bytes go: an open stream, or a file that appears whole or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from relwhy.files import scratch_for, sync, writing

Out = str | Path | IO[bytes]


@contextmanager
def output(out: Out, *, overwrite: bool = False) -> Iterator[IO[bytes]]:
    """A link, a pipe or a device, such as /dev/stdout, is written through and never replaced."""
    if not isinstance(out, str | Path):
        yield out
        out.flush()
    elif (path := Path(out)).exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
    else:
        target = path.resolve() if path.is_symlink() else path
        with writing(target, overwrite=overwrite) as draft, draft.open("wb") as file:
            yield file


@contextmanager
def output_folder(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A draft folder. Where a folder is there already, only its files of the same names are replaced."""
    if not path.is_dir() or (not overwrite and any(path.glob("[!.]*"))):
        with writing(path, overwrite=overwrite) as draft:
            draft.mkdir()
            yield draft
        return
    with scratch_for(path / "relwhy") as scratch:
        yield scratch
        for file in scratch.iterdir():
            sync(file)
            file.replace(path / file.name)


def json_line(record: object) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def write_json_lines(records: Iterable[object], out: IO[bytes]) -> None:
    for record in records:
        out.write(json_line(record))


def write_json_array(records: Iterable[object], out: IO[bytes]) -> None:
    out.write(b"[")
    for number, record in enumerate(records):
        out.write((b",\n" if number else b"\n") + msgspec.json.encode(record))
    out.write(b"\n]\n")
