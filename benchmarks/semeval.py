"""SemEval-2010 Task 8, and the scoring that the reader's benchmarks share."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from relwhy.formats import read_mentions
from relwhy.reader.scoring import claims_of, score
from relwhy.records import Mention

DATA = Path(os.environ["RELWHY_DATA"])
TRAIN = DATA / "semeval2010" / "TRAIN_FILE.TXT"
TEST = DATA / "semeval2010" / "TEST_FILE_FULL.TXT"


def load(path: Path) -> list[Mention]:
    return list(read_mentions(path))


def macro_f1(mentions: Sequence[Mention], labels: Iterable[str]) -> float:
    true = {claim for i, mention in enumerate(mentions) for claim in claims_of(i, mention.labels, ["Other"])}
    return score(true, {claim for i, label in enumerate(labels) for claim in claims_of(i, [label], ["Other"])}).macro_f1
