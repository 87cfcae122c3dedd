"""A model on disk: config.json, a card, and files whose names carry the config's stamp.

Since no two versions of a model share a file name, replacing config.json switches from one to the next in one step.
"""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import safetensors.numpy
from numpy.typing import NDArray
from tokenizers import Tokenizer

from relwhy.errors import InputError
from relwhy.files import writing
from relwhy.reader.config import FORMAT, Config
from relwhy.records import Mention

BUNDLED = Path(__file__).parent.parent / "models"
CONFIG = "config.json"
CARD = "README.md"
WEIGHTS = "weights.safetensors"
TOKENIZER = "tokenizer.json"
ANCHORS = "anchors.safetensors"
MEMORY = "memory.safetensors"
CORRECTIONS = "corrections.json"


class Version(msgspec.Struct):
    format: int


@dataclass(frozen=True)
class Folder:
    path: Path
    config: Config

    @classmethod
    def open(cls, name: str | Path) -> "Folder":
        path = locate(name)
        with reading(path / CONFIG):
            content = (path / CONFIG).read_bytes()
            version = msgspec.json.decode(content, type=Version).format
            if version <= FORMAT:
                return cls(path, msgspec.json.decode(content, type=Config))
        raise InputError(f"{path} has model format {version}; this relwhy reads up to {FORMAT}. Upgrade relwhy.")

    def file(self, name: str) -> Path:
        return self.path / f"{self.config.stamp}.{name}"

    def files(self) -> dict[str, bytes]:
        return {file.name.partition(".")[2]: file.read_bytes() for file in self.path.glob(f"{self.config.stamp}.*")}

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        with reading(self.file(name)):
            return safetensors.numpy.load_file(self.file(name))

    def corrections(self) -> list[Mention]:
        if not self.config.corrections:
            return []
        with reading(self.file(CORRECTIONS)):
            return msgspec.json.decode(self.file(CORRECTIONS).read_bytes(), type=list[Mention])

    def tokenizer(self) -> Tokenizer:
        with reading(self.file(TOKENIZER)):
            return Tokenizer.from_file(str(self.file(TOKENIZER)))


@contextmanager
def reading(file: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The libraries that parse these files raise plain Exceptions.
        raise InputError(
            f"{file} is missing, cut short or not part of a relwhy model ({error}). Copy or train the model again."
        ) from error


def locate(name: str | Path) -> Path:
    """The folder of a model that is given as a path, a bundled name or a hub id."""
    for path in (Path(name), BUNDLED / name):
        if (path / CONFIG).is_file():
            return path
    bundled = ", ".join(sorted(path.name for path in BUNDLED.glob("*")))
    advice = f"Give a folder written by `relwhy train`, a hub id such as owner/model, or one of: {bundled}."
    if isinstance(name, Path) or name.count("/") != 1 or Path(name).parent.exists():
        raise InputError(f"There is no model at {name}. {advice}")
    from huggingface_hub import hf_hub_download, snapshot_download

    try:
        msgspec.json.decode(Path(hf_hub_download(name, CONFIG)).read_bytes(), type=Version)
        return Path(snapshot_download(name))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot get a relwhy model from {name}: {str(error).splitlines()[0]} {advice}") from error


def check_free(path: Path, overwrite: bool) -> None:
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    try:
        Folder.open(path)
    except InputError:
        raise InputError(f"{path} exists and is not a relwhy model. Choose another name.") from None
    if not overwrite:
        raise InputError(f"{path} already holds a model. Choose another name, or pass --overwrite.")


def write_model(draft: Path, config: Config, files: dict[str, bytes]) -> Folder:
    digest = hashlib.sha256(msgspec.json.encode(msgspec.structs.replace(config, stamp="")))
    for name in sorted(files):
        digest.update(files[name])
    folder = Folder(draft, msgspec.structs.replace(config, stamp=digest.hexdigest()[:8]))
    draft.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        folder.file(name).write_bytes(content)
    (draft / CONFIG).write_bytes(msgspec.json.format(msgspec.json.encode(folder.config)) + b"\n")
    return folder


def publish(draft: Folder, path: Path) -> None:
    """Copy a finished model to where the user wants it. A crash leaves the earlier model or the new one."""
    if not (path / CONFIG).exists():
        with writing(path, overwrite=True) as copy:
            shutil.copytree(draft.path, copy)
        return
    earlier = Folder.open(path)
    for file in sorted(draft.path.iterdir(), key=lambda file: (file.name == CARD, file.name == CONFIG)):
        with writing(path / file.name, overwrite=True) as copy:
            shutil.copyfile(file, copy)
    if earlier.config.stamp != draft.config.stamp:
        for file in path.glob(f"{earlier.config.stamp}.*"):
            file.unlink()
