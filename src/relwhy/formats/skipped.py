"""Bad records and unreadable files: stopping at them, or counting them."""

from dataclasses import dataclass, field

from relwhy.errors import InputError


class UnreadableError(InputError):
    """A whole file is of no use. In a folder, it is listed and passed over."""


@dataclass
class Skipped:
    """What a run left out. A bad record stops the run unless `skip_bad` is set."""

    skip_bad: bool = False
    records: int = 0
    examples: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    def record(self, message: str) -> None:
        if not self.skip_bad:
            raise InputError(f"{message} To go on without such records, pass --skip-bad.")
        self.records += 1
        if len(self.examples) < 5:
            self.examples.append(message)

    def report(self) -> list[str]:
        lines = [f"Skipped: {file}" for file in self.files]
        if self.records:
            lines.append(f"Skipped {self.records:,} bad record{'s, such as' if self.records > 1 else ''}:")
        return lines + [f"  {example}" for example in self.examples]
