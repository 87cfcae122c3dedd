"""What counts as a word, for rationales and patterns alike."""

import regex

from relwhy.records import Span

WORD = regex.compile(
    r"""
    [\p{Han}\p{Hiragana}]\p{M}*     # scripts without spaces: one character
    | ['’]s\b                       # a possessive
    | [\w--[\p{Han}\p{Hiragana}]]+ (?: (?: ['’](?!s\b) | (?<=\d)[.,](?=\d) ) [\w--[\p{Han}\p{Hiragana}]]+ )*
    | (?=\S)\X                      # a mark of punctuation or an emoji
    """,
    regex.VERBOSE | regex.VERSION1,
)


def split_words(text: str) -> list[Span]:
    return [Span(*word.span(), word[0]) for word in WORD.finditer(text)]
