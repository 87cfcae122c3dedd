"""Errors that the user can fix."""

from importlib.util import find_spec


class InputError(ValueError):
    """Bad input. The message names the file, the place and the fix; the command line prints it and exits 2."""


def require(extra: str, *modules: str) -> None:
    """Stop with the install command unless the modules of an extra are there."""
    for module in modules:
        if find_spec(module) is None:
            raise InputError(
                f"This needs {module}, which comes with the '{extra}' extra. "
                f'In your relwhy checkout, run: pip install ".[{extra}]"'
            )
