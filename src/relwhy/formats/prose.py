"""The text of PDF, HTML and Word files. A blank line parts their paragraphs."""

import re
from itertools import accumulate
from threading import Lock
from typing import Any

from relwhy.formats.skipped import UnreadableError
from relwhy.formats.source import MAX_RECORD, TOO_LONG, Source
from relwhy.records import Document

_UNSEEN = ("head", "script", "style", "template", "noscript", "nav", "svg")
_BLOCKS = (
    *("p", "div", "li", "dt", "dd", "tr", "pre", "blockquote", "caption", "figcaption", "address", "summary", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "aside", "header", "footer", "main", "table"),
)
_PDFIUM = Lock()  # It crashes if two threads call it at once.
_BREAK = "\ue000"


def read_pdf(source: Source, name: str) -> Document:
    import pypdfium2

    with _PDFIUM, source.decoding("PDF"), pypdfium2.PdfDocument(source.read_bytes()) as pdf:
        # PDFium puts U+FFFE where a word was hyphenated at the end of a line.
        pages = [page.get_textpage().get_text_range().replace("\r\n", "\n").replace("\ufffe", "") for page in pdf]
    starts = accumulate((len(page) + 1 for page in pages[:-1]), initial=0)
    return Document(name, _limited("\n".join(pages), source), page_starts=tuple(starts))


def read_html(source: Source, name: str) -> Document:
    from w3lib.encoding import html_to_unicode

    _, html = html_to_unicode(None, source.read_bytes())
    text, fields = _visible(html, source)
    return Document(name, text, fields)


def read_docx(source: Source, name: str) -> Document:
    import mammoth

    with source.decoding("DOCX"):
        html = mammoth.convert_to_html(source.read_zip(), convert_image=lambda image: []).value
    return Document(name, _visible(html, source)[0])


def _visible(html: str, source: Source) -> tuple[str, dict[str, Any]]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root: Any = etree.fromstring(html.encode() or b" ", parser)
    if root is None:
        return "", {}
    fields = {
        "title": root.xpath("normalize-space(//head/title)"),
        "url": root.xpath("string(//link[@rel='canonical']/@href)"),
        "date": root.xpath("string(//meta[@property='article:published_time']/@content)"),
    }
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    for element in root.iter(*_BLOCKS, "br", "td", "th"):
        gap = _BREAK if element.tag in _BLOCKS else " "
        element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    paragraphs = (re.sub(r"\s+", " ", block).strip() for block in "".join(root.itertext()).split(_BREAK))
    text = _limited("\n\n".join(filter(None, paragraphs)), source)
    return text, {key: str(value) for key, value in fields.items() if value}


def _limited(text: str, source: Source) -> str:
    if len(text) > MAX_RECORD:
        raise UnreadableError(f"{source.name} is {TOO_LONG}")
    return text
