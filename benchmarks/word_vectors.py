"""Write a spaCy pipeline's word vectors as a word2vec file: python -m benchmarks.word_vectors en_core_web_lg OUT.bin"""

import sys

import spacy
from gensim.models import KeyedVectors


def main(pipeline: str, out: str) -> None:
    vocab = spacy.load(pipeline).vocab
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    words = sorted((word for word in rows if word.split() == [word]), key=rows.__getitem__)
    vectors = KeyedVectors(vocab.vectors.shape[1])
    vectors.add_vectors(words, vocab.vectors.data[[rows[word] for word in words]])
    vectors.save_word2vec_format(out, binary=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
