"""The text of PDF, HTML and Word files. A blank line parts their paragraphs."""

import re
from itertools import accumulate
from threading import Lock
from typing import Any

from relwhy.formats.skipped import UnreadableError
from relwhy.formats.source import MAX_RECORD, TOO_LONG, Source
from relwhy.records import Document

_UNSEEN = ("head", "script", "style", "template", "noscript", "nav", "svg", "select", "button", "rt")
_BLOCKS = (
    *("p", "div", "li", "dt", "dd", "tr", "pre", "blockquote", "caption", "figcaption", "address", "summary", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "aside", "header", "footer", "main", "table"),
)
_PDFIUM = Lock()  # It crashes if two threads call it at once.
_BREAK, _LINE_BREAK = "\ue000", "\ue001"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060"))  # They only say where a line may break.
_PAGE_NUMBER = re.compile(r"(?i)[\s–-]*(page )?\d{1,3}( ?(of|/) ?\d+)?[\s–-]*")


def read_pdf(source: Source, name: str) -> Document:
    import pypdfium2

    with _PDFIUM, source.decoding("PDF"), pypdfium2.PdfDocument(source.read_bytes()) as pdf:
        printed = [page.get_textpage().get_text_range() for page in pdf]
    pages = _unhyphenated([_without_number(page) for page in printed])
    starts = accumulate((len(page) + 1 for page in pages[:-1]), initial=0)
    return Document(name, _limited("\n".join(pages), source), page_starts=tuple(starts))


def _without_number(page: str) -> str:
    """It would stand in the middle of a sentence that runs on to the next page."""
    lines = page.splitlines()
    edges = (0, len(lines) - 1)
    return "\n".join(line for at, line in enumerate(lines) if not (at in edges and _PAGE_NUMBER.fullmatch(line)))


def _unhyphenated(pages: list[str]) -> list[str]:
    """PDFium puts U+FFFE for a hyphen that ends a line. It stays in Jean-Paul, COX-2, and a word seen so elsewhere."""
    compounds = {word.lower() for page in pages for word in re.findall(r"\b\w+-\w+", page)}

    def joined(word: re.Match[str]) -> str:
        compound, plain = "-".join(word.groups()), "".join(word.groups())
        is_one_word = (word[2].islower() or plain.isupper()) and plain.isalpha() and compound.lower() not in compounds
        return plain if is_one_word else compound

    return [re.sub(r"\b(\w+)\ufffe(\w+)", joined, page).replace("\ufffe", "-") for page in pages]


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
    for element in root.xpath("//*[@hidden]"):
        element.clear(keep_tail=True)
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    _mark_breaks(root)
    paragraphs = map(_paragraph, "".join(root.itertext()).translate(_INVISIBLE).split(_BREAK))
    text = _limited("\n\n".join(filter(None, paragraphs)), source)
    return text, {key: str(value) for key, value in fields.items() if value}


def _mark_breaks(root: Any) -> None:
    """A table's row stays together, also in Word, which makes a paragraph of each cell."""
    for paragraph in root.xpath("(//td | //th)[count(*) = 1]/p"):
        paragraph.tag = "span"
    for cell in root.iter("td", "th"):
        cell.tail = " " if cell.getnext() is None else " | "
    for block in root.iter(*_BLOCKS):
        block.text, block.tail = _BREAK + (block.text or ""), _BREAK + (block.tail or "")
    for line_break in root.iter("br"):
        line_break.text = _LINE_BREAK


def _paragraph(block: str) -> str:
    return "\n".join(" ".join(line.split()) for line in block.split(_LINE_BREAK)).strip()


def _limited(text: str, source: Source) -> str:
    if len(text) > MAX_RECORD:
        raise UnreadableError(f"{source.name} is {TOO_LONG}")
    return text
