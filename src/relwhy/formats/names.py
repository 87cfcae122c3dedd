"""The full names behind short labels, kept in a file beside the annotations."""

from pathlib import Path

import msgspec

from relwhy.errors import InputError
from relwhy.formats.source import read_text

NAMES_FILE = "relation-names.json"


def full_names(beside: Path) -> dict[str, str]:
    for path in (beside.parent / name for name in (NAMES_FILE, "rel_info.json")):
        if path.is_file():
            try:
                return msgspec.json.decode(read_text(path), type=dict[str, str])
            except msgspec.DecodeError as error:
                raise InputError(f'{path}: {error}. Write it as {{"P17": "country", ...}}.') from None
    return {}
