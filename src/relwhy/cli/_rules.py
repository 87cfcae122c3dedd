"""Rule reports and suggestions, shown to a person."""

from collections.abc import Iterable, Iterator

from relwhy.cli._words import count
from relwhy.explain.reports import RuleReport
from relwhy.explain.suggestions import Suggestion


def report_lines(report: RuleReport) -> Iterator[str]:
    yield f"line {report.line}: {report.rule}"
    if report.coverage:
        numbers = f"{count(report.coverage, 'case')}, {count(report.conflicts, 'conflict')}, belief {report.belief:.2f}"
        yield f"    covers {numbers}"
        yield from _examples("    such as", report.examples)
        yield from _examples("    in conflict:", report.conflict_examples)
    elif not report.unmatched:
        yield "    covers nothing: the parts of its premise never hold together"
    yield from (f"    {line}" for line in unmatched_lines(report))


def unmatched_lines(report: RuleReport) -> Iterator[str]:
    for part in report.unmatched:
        nearest = f" The nearest that occur: {', '.join(part.nearest)}" if part.nearest else ""
        yield f"{part.name} matches nothing.{nearest}"


def suggestion_lines(suggestion: Suggestion) -> Iterator[str]:
    """In rule syntax, so that they can go straight into rules.txt."""
    yield f"# {suggestion.kind}: support {suggestion.support:,}, confidence {suggestion.confidence:.2f}"
    yield from _examples("# such as", suggestion.examples)
    yield suggestion.rule
    yield ""


def _examples(opening: str, examples: Iterable[dict[str, str]]) -> list[str]:
    shown = [f"({', '.join(example.values())})" for example in examples][:2]
    return [f"{opening} {' and '.join(shown)}"] if shown else []
