"""From labelled mentions to a model folder: trained anew, trained further, or corrected."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from relwhy.errors import InputError, require
from relwhy.labels import labels_of, respell
from relwhy.reader.card import card
from relwhy.reader.config import Config
from relwhy.reader.correcting import fold_in
from relwhy.reader.cues import with_cues
from relwhy.reader.evaluation import Evaluation
from relwhy.reader.folder import CARD, Folder, check_free, publish, write_model
from relwhy.reader.options import TrainOptions
from relwhy.reader.presets import PRESETS, Settings
from relwhy.reader.reader import Reader
from relwhy.reader.splitting import hold_out
from relwhy.records import Mention

if TYPE_CHECKING:
    from relwhy.reader.learning.fitting import Fitting

SCARCE = 5000  # Fewer texts than this cannot spare a dev split for good.
MAX_CORRECTIONS = 1000  # More mentions than this are a data set, and retrain the network.

log = logging.getLogger("relwhy")


def train(mentions: list[Mention], out: Path, dev: list[Mention] | None, options: TrainOptions) -> None:
    check_free(out, options.get("overwrite", False))
    base = Reader.load(name, options.get("threads")) if (name := options.get("base")) else None
    mentions = labelled(mentions, base)
    if cues := options.get("cues"):
        mentions = with_cues(mentions, cues)
    scratch = out.absolute().with_name(f".{out.absolute().name}.training")

    def drafted(config: Config, files: dict[str, bytes]) -> Folder:
        shutil.rmtree(scratch / "model", ignore_errors=True)
        return write_model(scratch / "model", config, files)

    def scored(draft: Folder) -> Evaluation | None:
        return Reader(draft, options.get("threads")).evaluate(dev) if dev else None

    if base and len(mentions) <= MAX_CORRECTIONS and not options.get("epochs"):
        origin = f"`{base.name}` with {len(mentions):,} corrections folded in."
        passes = replace(base.passes, memories={})
        draft = drafted(*fold_in(base.folder, passes, extended(base, mentions, options), mentions))
        result = scored(draft)
    else:
        scarce = not dev and len({mention.text for mention in mentions}) < SCARCE
        mentions, dev = (mentions, labelled(dev, base)) if dev else hold_out(mentions, options.get("seed", 0))
        origin = origin_of(len(mentions), options)
        fitting = fitting_for(mentions, dev, base, options)
        fitting.train(scratch)
        draft = drafted(*fitting.model())
        result = scored(draft)
        if dev and scarce:
            log.info("The dev split has been scored. Learning from it too.")
            fitting.learn_dev()
            draft = drafted(*fitting.model())
            origin += f" The {len(dev):,} of the dev split were learnt last, after they had been scored."

    text = card(out.absolute().name, draft.config, origin, options.get("credit"), result)
    (draft.path / CARD).write_text(text, encoding="utf-8")
    publish(draft, out)
    shutil.rmtree(scratch)
    log.info(origin)
    if result:
        log.info(
            "Dev split, %d mentions: macro-F1 %.1f, micro-F1 %.1f.", result.mentions, result.macro_f1, result.micro_f1
        )


def origin_of(mentions: int, options: TrainOptions) -> str:
    models = "".join(f", {key} `{Path(str(name)).name}`" for key in ("base", "teacher") if (name := options.get(key)))
    return f"Trained on {mentions:,} mentions with seed {options.get('seed', 0)}{models}."


def labelled(mentions: Sequence[Mention], base: Reader | None) -> list[Mention]:
    """The mentions that teach something. A corrected rationale with no label stands for the label that it gives."""
    kept = []
    for mention in mentions:
        if base and mention.label is None and mention.rationale is not None:
            mention = replace(mention, label=base.predict(mention).label)
        if mention.label is not None:
            kept.append(respell(mention, base.labels, base.none_label) if base else mention)
    if not kept:
        raise InputError("The data has no labels. Give its mentions a `label`, or label them with --rules.")
    if len(kept) < len(mentions):
        log.info("Leaving out %d mentions that have no label.", len(mentions) - len(kept))
    return kept


def extended(base: Reader, mentions: Sequence[Mention], options: TrainOptions) -> Config:
    """The base model's config with the new labels at the end, where they leave its columns in place."""
    labels, none_label = labels_of(mentions, base.none_label or options.get("none_label"))
    if new := [label for label in labels if label not in base.labels]:
        log.info("New labels: %s.", ", ".join(new))
    words = options.get("max_words") or base.folder.config.max_words
    return msgspec.structs.replace(
        base.folder.config, labels=(*base.labels, *new), none_label=none_label, max_words=words
    )


def fitting_for(mentions: list[Mention], dev: list[Mention], base: Reader | None, options: TrainOptions) -> "Fitting":
    start: tuple[Folder, Config] | None = None
    if base:
        mentions = [*mentions, *base.folder.corrections()]
        start = base.folder, msgspec.structs.replace(extended(base, mentions + dev, options), corrections=0)
    else:
        check_labels(mentions + dev, options.get("none_label"))
    settings = settings_of(options, base)
    require("train", "torch", "transformers", "onnx", "gensim")
    from relwhy.reader.learning.fitting import Fitting

    return Fitting(mentions, dev, settings, start, options)


def check_labels(mentions: Sequence[Mention], none_label: str | None) -> None:
    labels, none_label = labels_of(mentions, none_label)
    if none_label is not None and none_label not in labels:
        raise InputError(f"No mention has the label {none_label!r}. Choose --none-label from: {', '.join(labels)}.")
    if len(labels) < 2:
        raise InputError(f"Every mention is labelled {labels[0]!r}. Add pairs with another relation, or with none.")
    if none_label:
        log.info("Taking %r to mean no relation.", none_label)
    else:
        log.info("No label means no relation, so every pair will get one. To name such a label, use --none-label.")


def settings_of(options: TrainOptions, base: Reader | None) -> Settings:
    name = base.folder.config.preset if base else options.get("preset", "fast")
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}. Choose from: {', '.join(PRESETS)}.")
    settings = PRESETS[name]
    if base:
        settings = replace(settings, rate=settings.rate / 2, max_words=base.folder.config.max_words)
    if options.get("teacher"):  # Its sentences repeat the data's cue words, so fewer need to play the adversary.
        settings = replace(settings, played=settings.played / 2)
    if backbone := options.get("backbone"):
        settings = replace(settings, backbone=backbone, layers=None)
    return replace(settings, max_words=options.get("max_words") or settings.max_words)
