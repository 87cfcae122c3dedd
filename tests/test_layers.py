import ast
from pathlib import Path

import relwhy

LAYERS = [
    *("errors", "records", "labels", "files", "formats", "text", "logic", "reader", "extraction"),
    *("beliefs", "explain", "feedback", "project", "display", "web", "cli", "__init__", "__main__"),
]
SOURCE = Path(relwhy.__file__).parent


def imported_layers(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("relwhy"):
            yield from node.module.split(".")[1:2] or (alias.name for alias in node.names)


def test_imports_run_one_way():
    upward = {
        (layer, imported)
        for file in SOURCE.rglob("*.py")
        for layer in [file.relative_to(SOURCE).parts[0].removesuffix(".py")]
        for imported in imported_layers(file)
        if LAYERS.index(imported) > LAYERS.index(layer)
    }
    # A record shows itself in a notebook by importing `display` at that moment.
    assert {(layer, imported) for layer, imported in upward if imported != "display"} == set()
