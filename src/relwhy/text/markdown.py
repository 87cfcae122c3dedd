"""Markdown's prose, at the offsets that it has in the file."""

import re

_MARKUP = re.compile(
    r"""
      \A---[ \t]*\r?\n (?s:.{0,5000}?) \n---[ \t]*(?=\r?$)   # front matter
    | ^[ ]{0,3}(?P<fence>```|~~~) (?s:.*?) (?:^[ ]{0,3}(?P=fence).*|\Z)
    | <!-- (?s:.*?) (?:-->|\Z)
    | !\[[^][\n]*\]\([^()\n]*\)                               # an image
    | ^[ ]{0,3}\[[^][\n]+\]:[ ]\S+.*                          # where a link leads
    | \[(?=[^][]*\][([]) | \]\((?:[^()\n]|\([^()\n]*\))*\) | \]\[[^][\n]*\]
    | </?[a-zA-Z][^<>\n]*>
    | (?<![\w*])[*_]{1,3}(?=[^\s*_]) | (?<=[^\s*_])[*_]{1,3}(?![\w*]) | `+ | ~~
    """,
    re.MULTILINE | re.VERBOSE,
)


def prose(text: str) -> str:
    """The text with spaces for its emphasis marks, link targets, code blocks and front matter.

    Heading, list and quote marks stay, since they tell where a sentence ends.
    """
    if not re.search(r"[\[<*_`~]|\A---", text):
        return text
    return _MARKUP.sub(lambda markup: re.sub(r"[^\r\n]", " ", markup[0]), text)
