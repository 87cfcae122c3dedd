"""Documents as a brat collection, with the configuration that brat needs to edit it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path

from relwhy.formats.brat import UNTYPED
from relwhy.formats.names import NAMES_FILE
from relwhy.records import Document

_NOT_IN_LABEL = re.compile(r"[^A-Za-z0-9_-]+")
_LINE = re.compile(r"[^\r\n]+")


def write_brat(documents: Iterable[Document], folder: Path) -> None:
    files, types, relations, taken = set[str](), dict[str, str](), dict[str, str](), set[str]()

    def shortener(known: dict[str, str]) -> Callable[[str], str]:
        return lambda name: known.get(name) or known.setdefault(name, _fresh(_NOT_IN_LABEL.sub("_", name), taken))

    for document in documents:
        stem = _fresh(re.sub(r"[^\w-]+", "_", re.sub(r"\.\w{2,4}$", "", document.name)[-60:]), files)
        annotations = "".join(_lines(document, shortener(types), shortener(relations)))
        (folder / f"{stem}.txt").write_text(document.text, "utf-8", newline="")
        (folder / f"{stem}.ann").write_text(annotations, "utf-8", newline="")
    _configure(folder, types, relations)


def _configure(folder: Path, types: dict[str, str], relations: dict[str, str]) -> None:
    """Both map full names to short ones. brat shows the full ones by visual.conf, and we read them back."""
    settings = ["[entities]", *(types.values() or [UNTYPED]), "[relations]"]
    settings += [f"{relation}\tArg1:<ENTITY>, Arg2:<ENTITY>" for relation in relations.values()]
    settings += ["<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>", "[events]", "[attributes]\n"]
    (folder / "annotation.conf").write_text("\n".join(settings), "utf-8")
    if changed := {short: name for name, short in [*types.items(), *relations.items()] if short != name}:
        shown = [f"{short} | {' '.join(name.replace('|', '/').split())}" for short, name in changed.items()]
        (folder / "visual.conf").write_text("\n".join(["[labels]", *shown, "[drawing]\n"]), "utf-8")
        (folder / NAMES_FILE).write_text(json.dumps(changed, ensure_ascii=False, indent=1), "utf-8")


def _fresh(name: str, taken: set[str]) -> str:
    """The name, made unlike any other whatever the letter case."""
    plain = name.strip("_") or "unnamed"
    names = (f"{plain}_{len(taken) + number}" if number else plain for number in count())
    fresh = next(name for name in names if name.casefold() not in taken)
    taken.add(fresh.casefold())
    return fresh


def _lines(document: Document, short_type: Callable[[str], str], short_label: Callable[[str], str]) -> Iterator[str]:
    for number, entity in enumerate(document.entities or (), 1):
        parts = list(_LINE.finditer(document.text, entity.start, entity.end))
        offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
        yield f"T{number}\t{short_type(entity.type or UNTYPED)} {offsets}\t{' '.join(part[0] for part in parts)}\n"
        if entity.id:
            yield f"#{number}\tAnnotatorNotes T{number}\tid: {' '.join(entity.id.split())}\n"
    for number, link in enumerate(document.links or (), 1):
        yield f"R{number}\t{short_label(link.label)} Arg1:T{link.head + 1} Arg2:T{link.tail + 1}\n"
