"""The model card."""

from relwhy.reader.config import Config
from relwhy.reader.evaluation import Evaluation


def card(name: str, config: Config, origin: str, credit: str | None, dev: Evaluation | None) -> str:
    none = f"`{config.none_label}`" if config.none_label else "none: every pair gets a relation"
    lines = [
        "---\nlibrary_name: relwhy\ntags: [relation-extraction]\n---\n",
        f"# {name}\n",
        "A relwhy reader. It labels a pair of entities in a sentence and picks the words that say so.\n",
        f'```sh\nrelwhy predict --model {name} "A sentence with [one] entity and [another]."\n```\n',
        f"- {origin}",
        *([f"- Data: {credit}"] if credit else []),
        f"- Preset `{config.preset}` on `{config.backbone}`, stored in int8. Model format {config.format}.",
        f"- A rationale has at most {config.max_words} words.",
        f"- No-relation label: {none}.",
        f"- Entity types: {', '.join(config.types) or 'none'}.",
        f"- It {'can' if config.has_tagger else 'cannot'} find entities itself.",
        "- It knows only the labels below, and is less reliable on text unlike its training data.\n",
        "## Labels\n",
        ", ".join(f"`{label}`" for label in config.labels) + "\n",
    ]
    if dev:
        lines += ["## Dev split\n", "These mentions chose the epoch and calibrated the confidence.\n", scores(dev)]
    return "\n".join(lines)


def scores(result: Evaluation) -> str:
    lines = [
        f"{result.mentions:,} mentions: macro-F1 {result.macro_f1:.1f}, micro-F1 {result.micro_f1:.1f}.\n",
        "| Relation | F1 | Support | Commonest rationales |\n| --- | ---: | ---: | --- |",
    ]
    for relation, score in result.relations.items():
        words = ", ".join(list(result.rationale.commonest.get(relation, ()))[:3])
        cells = (relation.replace("|", "\\|"), f"{score.f1:.1f}", str(score.support), words)
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"
