"""Train a bundled model again, or score one, and put its test figures on its card.

`nominals` takes two rounds. The second has the first one's model as `--base`, and half of its dev split to train on.
"""

import argparse
import logging
from pathlib import Path

from benchmarks.semeval import DATA, TEST, TRAIN, load
from relwhy import Reader
from relwhy.formats import facts_of, read_documents
from relwhy.reader.card import scores
from relwhy.reader.folder import BUNDLED, CARD
from relwhy.reader.splitting import hold_out
from relwhy.text.pairs import mentions_of

SEMEVAL = "SemEval-2010 Task 8, labelled by Hendrickx et al. (CC BY 3.0)."
REDOCRED = "Re-DocRED's dev file, labelled by Tan et al. (MIT), from DocRED by Yao et al. and Wikipedia."
HEADING = "\n## Test set\n\n"


def train_nominals(out: Path, base: Path | None, teacher: str) -> None:
    train, dev = hold_out(load(TRAIN), seed=0)
    if base:
        train, dev = train + dev[::2], dev[1::2]
    Reader.train(train, out, dev=dev, base=base, teacher=teacher, credit=SEMEVAL, overwrite=True)


def train_wiki(out: Path) -> None:
    """Whole articles are held out, since the sentences of one share their facts."""
    articles = [list(mentions_of(document)) for document in read_documents(DATA / "redocred" / "dev_revised.json")]
    dev = [mention for article in articles[::10] for mention in article]
    train = [mention for number, article in enumerate(articles) if number % 10 for mention in article]
    Reader.train(train, out, dev=dev, epochs=12, credit=REDOCRED, overwrite=True)


def score_wiki(reader: Reader) -> str:
    test = DATA / "redocred" / "test_revised.json"
    result = reader.evaluate(test)
    in_sentence = sum(score.support for score in result.relations.values())
    every = sum(len(facts_of(document)) for document in read_documents(test))
    return (
        f"Re-DocRED test, entities given. Of the {in_sentence:,} facts whose entities share a sentence: precision "
        f"{result.precision:.1f}, recall {result.recall:.1f}. Recall over all {every:,} facts, those that span "
        f"sentences too, is {result.recall * in_sentence / every:.1f}.\n\n{scores(result)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["train", "score"])
    parser.add_argument("name", choices=["nominals", "wiki"])
    parser.add_argument("--teacher", help="for nominals: a model trained with --preset accurate")
    parser.add_argument("--base", type=Path, help="for the second round of nominals: the first round's model")
    parser.add_argument("--folder", type=Path, default=BUNDLED, help="where the models are")
    arguments = parser.parse_args()
    logging.basicConfig()
    logging.getLogger("relwhy").setLevel(logging.INFO)
    out = arguments.folder / arguments.name
    if arguments.job == "score":
        reader = Reader.load(out)
        figures = score_wiki(reader) if arguments.name == "wiki" else scores(reader.evaluate(TEST))
        card = (out / CARD).read_text(encoding="utf-8").partition(HEADING)[0]
        (out / CARD).write_text(card + HEADING + figures, encoding="utf-8")
        print(figures)
    elif arguments.name == "wiki":
        train_wiki(out)
    else:
        train_nominals(out, arguments.base, arguments.teacher)


if __name__ == "__main__":
    main()
