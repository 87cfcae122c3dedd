"""`extract` on raw Re-DocRED text: its speed beside a PyTorch pipeline of bert-base models, and its end-to-end F1.

python -m benchmarks.extract speed [--documents 60]
python -m benchmarks.extract f1 [--documents 500] [--split test]
"""

import argparse
import os
import random
import time
from itertools import islice
from pathlib import Path

from relwhy import Reader, extract
from relwhy.extraction.observer import Observer
from relwhy.formats import read_documents
from relwhy.records import Document
from relwhy.text.pairs import mentions_of
from relwhy.text.sentences import sentences_of, split_sentences

NER = "dslim/bert-base-NER"
SAMPLE = 800


def articles(split, count):
    return list(islice(read_documents(Path(os.environ["RELWHY_DATA"], f"redocred/{split}_revised.json")), count))


def raw(documents):
    return [Document(document.name, document.text) for document in documents]


def score(documents, facts):
    """Precision, recall and F1 on the facts whose entities share a sentence. A name must be spelled as in the key."""
    key, identities = set(), {}
    for document in documents:
        identities |= {(document.name, entity.text): entity.id for entity in document.entities}
        sentence_of = {at: sentence.start for sentence in sentences_of(document) for at in sentence.positions}
        key |= {
            (document.name, link.label, document.entities[link.head].id, document.entities[link.tail].id)
            for link in document.links
            if sentence_of[link.head] == sentence_of[link.tail]
        }
    found = set()
    for fact in facts:
        surest = fact.evidence[0]
        names = (identities.get((surest.document, span.text), span.text) for span in (surest.subject, surest.object))
        found.add((surest.document, fact.relation, *names))
    right = len(found & key)
    return right / max(len(found), 1), right / len(key), 2 * right / (len(found) + len(key))


def ner_seconds(sentences):
    """Tokenising and forward passes alone, in length-sorted batches, in the faster of fp32 and bf16."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(NER)

    @torch.inference_mode()
    def seconds(model, texts):
        start, ordered = time.perf_counter(), sorted(texts, key=len)
        for at in range(0, len(ordered), 16):
            model(**tokenizer(ordered[at : at + 16], padding=True, truncation=True, return_tensors="pt"))
        return time.perf_counter() - start

    models = [AutoModelForTokenClassification.from_pretrained(NER, dtype=d) for d in (torch.float32, torch.bfloat16)]
    for model in models:
        seconds(model, sentences[:2])
    return seconds(min(models, key=lambda model: seconds(model, sentences[:16])), sentences)


def speed(documents):
    """Loading models is left out on both sides. The baseline classifies the pairs of its own NER's entities."""
    from benchmarks.baseline import pair_classifier_seconds

    reader, texts = Reader.load("wiki"), raw(documents)
    list(extract("Ada Lovelace was born in London.", reader))
    start = time.perf_counter()
    facts = list(extract(texts, reader))
    ours = time.perf_counter() - start

    sentences = [sentence.text for text in texts for sentence in split_sentences(text.text)]
    pairs = [mention for marked in Observer(None, NER).mark(texts) for mention in mentions_of(marked)]
    sample = random.Random(0).sample(pairs, min(SAMPLE, len(pairs)))
    tagging, classifying = ner_seconds(sentences), pair_classifier_seconds(sample) * len(pairs) / len(sample)
    print(f"{len(texts)} articles, {len(sentences):,} sentences")
    print(f"relwhy: {ours:.2f} s, {len(sentences) / ours:.0f} sentences a second, {len(facts):,} facts with rationales")
    print(f"baseline: {tagging:.1f} s of NER and {classifying:.1f} s for {len(pairs):,} ordered pairs")
    print(f"(the pairs' time is scaled from a random {len(sample)} of them)")
    print(f"relwhy is {(tagging + classifying) / ours:.1f} times as fast")


def f1(documents):
    reader = Reader.load("wiki")
    for name, source in (("the model's own tagger", None), (NER, NER)):
        precision, recall, f1 = score(documents, extract(raw(documents), reader, source))
        print(f"entities from {name}: F1 {100 * f1:.1f} (precision {100 * precision:.1f}, recall {100 * recall:.1f})")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["speed", "f1"])
    parser.add_argument("--documents", type=int)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    arguments = parser.parse_args()
    measure, count = {"speed": (speed, 60), "f1": (f1, 500)}[arguments.measure]
    measure(articles(arguments.split, arguments.documents or count))


if __name__ == "__main__":
    main()
