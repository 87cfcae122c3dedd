"""Are the rationales true? An independent judge (the paper's Table 2), NERO's patterns, and its Table 3."""

import argparse
import json
import random
import re
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from benchmarks.markers import MarkerClassifier
from benchmarks.semeval import DATA, TEST, TRAIN, load, macro_f1
from relwhy import Reader
from relwhy.reader.learning.building import start_from
from relwhy.reader.passages import pairs_of
from relwhy.reader.presets import MINILM
from relwhy.records import Mention, Prediction, Span
from relwhy.text.words import split_words

PAPER = {"top 1 by attention": 84.5, "top 2 by attention": 85.3, "top 3 by attention": 87.8, "rationales": 89.5}
FUNCTION_WORDS = re.compile(
    r"a|an|the|this|that|these|his|her|its|their|my|of|in|into|inside|on|to|from|by|with|for|at|about|out|after|as"
    r"|is|are|was|were|be|been|has|have|had|which|who|and|one|'s|\W+"
)


def free_words(mention: Mention) -> list[Span]:
    words = (word for word in split_words(mention.text) if word.text[-1].isalnum())
    return [w for w in words if not any(e.start < w.end and w.start < e.end for e in (mention.head, mention.tail))]


def between(mention: Mention) -> list[Span]:
    return [word for word in free_words(mention) if mention.head.end <= word.start < mention.tail.start]


def random_words(mention: Mention, count: int) -> list[Span]:
    words = free_words(mention)
    return random.sample(words, min(count, len(words)))


def shown(mention: Mention, words: Sequence[Span]) -> str:
    head, tail = mention.head, mention.tail
    parts = [(head.start, f"<h>{head.text}</h>"), (tail.start, f"<t>{tail.text}</t>")]
    return " ".join(text for _, text in sorted(parts + [(word.start, word.text) for word in words]))


def trained_judge(cache: Path) -> MarkerClassifier:
    """It only ever sees the entities and up to three words drawn from the whole sentence."""
    mentions = load(TRAIN)
    judge = MarkerClassifier(MINILM, sorted({mention.labels[0] for mention in mentions}))
    if not cache.exists():
        judge.fit(mentions, lambda mention: shown(mention, random_words(mention, random.randint(0, 3))), epochs=6)
        cache.parent.mkdir(exist_ok=True)
        save_file(judge.state_dict(), cache)
    judge.load_state_dict(load_file(cache))
    return judge


@torch.inference_mode()
def by_attention(reader: Reader, mentions: Sequence[Mention]) -> list[list[Span]]:
    """Words ranked by the attention that the two entities pay them in the reader's last layer."""
    network, vocabulary = start_from(reader.folder, reader.folder.config, 0)
    network.eval().text.model.set_attn_implementation("eager")
    seen = []
    network.text.model.encoder.layer[-1].attention.self.register_forward_hook(lambda _, __, out: seen.append(out[1]))
    ranked = []
    for pair in pairs_of(mentions, vocabulary):
        network.sentence(torch.from_numpy(pair.passage.tokens)[None], torch.tensor([[pair.bounds]]))
        a, b, c, d = pair.bounds
        paid = seen.pop()[0][:, [*range(a, b), *range(c, d)]].sum((0, 1)).tolist()
        places = (pair.passage.words[word] for word in sorted(pair.passage.words, key=paid.__getitem__, reverse=True))
        ranked.append([Span(start, end, pair.passage.text[start:end]) for start, end in places])
    return ranked


def nero_hits(mentions: Sequence[Mention], predictions: Sequence[Prediction]) -> list[bool]:
    """For each sentence whose words between the entities are a pattern with a content word: does the rationale hold
    such a word, and nothing outside the pattern? The patterns' entity types are ignored."""
    patterns = json.loads((DATA / "nero" / "semeval-patterns.json").read_text())
    middles = {tuple(pattern.split()[1:-1]) for _, pattern in patterns}
    hits = []
    for mention, prediction in zip(mentions, predictions, strict=True):
        gap = mention.text[mention.head.end : mention.tail.start].lower().split()
        chosen = {word.text.lower() for word in prediction.rationale}
        verdicts = [
            bool(chosen & content) and chosen <= set(middle) and set(prediction.rationale) <= set(between(mention))
            for middle in middles
            if len(middle) == len(gap) and all(want in ("*", got) for want, got in zip(middle, gap, strict=True))
            if (content := {word for word in middle if not FUNCTION_WORDS.fullmatch(word)})
        ]
        hits += [any(verdicts)] if verdicts else []
    return hits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="nominals")
    parser.add_argument("--judge", type=Path, default=Path("runs/judge.safetensors"), help="trained if it is missing")
    arguments = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    judge = trained_judge(arguments.judge)
    random.seed(1)

    mentions, reader = load(TEST), Reader.load(arguments.model)
    predictions, attended = list(reader.predict_all(mentions)), by_attention(reader, mentions)
    choices = {
        "entities only": [[] for _ in mentions],
        "3 random words": [random_words(mention, 3) for mention in mentions],
        "first 3 between": [between(mention)[:3] for mention in mentions],
        **{f"top {count} by attention": [words[:count] for words in attended] for count in (1, 2, 3)},
        "rationales": [prediction.rationale for prediction in predictions],
    }
    for name, words in choices.items():
        f1 = macro_f1(mentions, judge.predict([shown(*both) for both in zip(mentions, words, strict=True)]))
        print(f"Judge F1, {name}: {f1:.1f} (paper: {PAPER.get(name, '-')})")
    hits = nero_hits(mentions, predictions)
    print(f"NERO patterns: {sum(hits) / len(hits):.1%} of {len(hits)} sentences")
    for relation, counts in reader.evaluate(mentions).rationale.commonest.items():
        print(f"{relation}: {', '.join(list(counts)[:5])}")


if __name__ == "__main__":
    main()
