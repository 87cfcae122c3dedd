"""Where entities come from: a term list, a spaCy pipeline or a Hugging Face token classifier."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from relwhy.errors import InputError, require
from relwhy.formats import SUFFIXES, Skipped, read_terms
from relwhy.records import Entity
from relwhy.text.terms import TermFinder

if TYPE_CHECKING:
    from spacy.tokens import Doc

_COMMON_TYPES = {
    label: common
    for common, labels in {
        "PER": "PERSON",
        "ORG": "ORGANIZATION ORGANISATION",
        "LOC": "LOCATION GPE FAC NORP",
        "TIME": "DATE",
        "NUM": "CARDINAL ORDINAL QUANTITY PERCENT MONEY",
        "MISC": "PRODUCT EVENT WORK_OF_ART LAW LANGUAGE",
    }.items()
    for label in labels.split()
}


class Tagger(Protocol):
    def tag(self, texts: Sequence[str]) -> list[tuple[Entity, ...]]: ...


def load_tagger(source: str, skip_bad: bool = False) -> Tagger:
    """A file is a term list, a hub id or a Transformers folder a token classifier, and any other name is spaCy's."""
    path = Path(source)
    if path.is_file():
        return TermFinder(read_terms(path, Skipped(skip_bad)))
    if (path / "config.cfg").is_file() or (source.isidentifier() and (source.count("_") > 1 or find_spec(source))):
        return SpacyTagger(source)
    is_hub_id = source.count("/") == 1 and not path.parent.exists() and path.suffix.lower() not in SUFFIXES
    if is_hub_id or (path / "config.json").is_file():
        return TransformersTagger(source)
    raise InputError(
        f"There is no source of entities at {source}. Give a term list, a spaCy pipeline such as en_core_web_sm, "
        "or a Hugging Face token classifier such as dslim/bert-base-NER."
    )


def entity_at(text: str, start: int, end: int, label: str) -> Entity:
    """Typed as `wiki` would type it."""
    return Entity(start, end, text[start:end], _COMMON_TYPES.get(label, label))


class SpacyTagger:
    def __init__(self, name: str) -> None:
        require("spacy", "spacy")
        import spacy

        try:
            self._nlp = spacy.load(name)
        except OSError as error:
            raise InputError(f"spaCy cannot load {name}. Run: python -m spacy download {name}") from error
        self._latest: dict[str, Doc] = {}

    def parse(self, texts: Sequence[str]) -> dict[str, "Doc"]:
        """The latest texts are kept, since their paths are wanted right after their entities."""
        latest = self._latest  # Another thread may replace it meanwhile.
        parsed = {text: latest[text] for text in texts if text in latest}
        new = [text for text in dict.fromkeys(texts) if text not in parsed]
        parsed.update(zip(new, self._nlp.pipe(text.replace("\n", " ") for text in new), strict=True))
        self._latest = parsed
        return parsed

    def tag(self, texts: Sequence[str]) -> list[tuple[Entity, ...]]:
        parsed = self.parse(texts)
        return [spacy_entities(parsed[text], text) for text in texts]


def spacy_entities(parsed: "Doc", text: str) -> tuple[Entity, ...]:
    return tuple(entity_at(text, span.start_char, span.end_char, span.label_) for span in parsed.ents)


class TransformersTagger:
    def __init__(self, name: str) -> None:
        require("train", "torch", "transformers")
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name)
            if not any("TokenClassification" in architecture for architecture in config.architectures or ()):
                raise ValueError("It does not tag tokens.")
            self._pipeline: Any = transformers.pipeline(
                "token-classification", name, aggregation_strategy="first", stride=32
            )
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(
                f"Cannot load {name} as a token classifier: {reason} Check the name or the path."
            ) from error

    def tag(self, texts: Sequence[str]) -> list[tuple[Entity, ...]]:
        by_length = sorted(set(texts), key=lambda text: (len(text), text))
        tagged = dict(zip(by_length, self._pipeline(by_length, batch_size=16) if texts else [], strict=True))
        return [
            tuple(entity_at(text, found["start"], found["end"], found["entity_group"]) for found in tagged[text])
            for text in texts
        ]
