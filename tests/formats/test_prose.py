import docx
import pytest

from relwhy.formats import Skipped, read_documents


def pdf(*pages):
    font = "<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF"


def test_a_pdf_keeps_where_its_pages_start(save):
    (document,) = read_documents(save("a.pdf", pdf(["Ada mar-", "ried William."], [], ["Bo left", "Rome."])))
    assert document.text == "Ada married William.\n\nBo left\nRome."
    assert document.page_starts == (0, 21, 22)


def test_a_pdf_loses_its_page_numbers_and_keeps_the_hyphens_of_names(save):
    pages = ["Jean-", "Paul took anti-", "TNF, a well-known and well-", "known drug, in", "- 1 -"], ["Page 2", "1990"]
    (document,) = read_documents(save("a.pdf", pdf(*pages)))
    assert document.text == "Jean-Paul took anti-TNF, a well-known and well-known drug, in\n1990"


def test_a_download_is_known_by_its_content(save, tmp_path):
    word = docx.Document()
    word.add_paragraph("Ada left.")
    word.save(tmp_path / "word")
    page = save("page.txt", "<!DOCTYPE html><p>Ada <b>left</b>.")
    files = [tmp_path / "word", page, save("paper", pdf(["Ada left."])), save("sheet", [["text"], ["Ada left."]])]
    assert [document.text for document in read_documents(files)] == ["Ada left."] * 4


def test_html_without_what_is_hidden_or_only_steers_line_breaks(save):
    page = "<p hidden>No<b>ne</b></p><p>Em&shy;ile<br>Zo&#x200b;la<br><br>Paris<select><option>Rome</select>"
    assert next(read_documents(save("a.html", page))).text == "Emile\nZola\n\nParis"


def test_a_scan_is_listed(save):
    skipped = Skipped()
    assert list(read_documents(save("scan.pdf", pdf([])), skipped)) == []
    assert "OCR" in skipped.files[0]


@pytest.mark.parametrize(
    ("encoding", "declared"), [("utf-8", ""), ("utf-16", ""), ("cp1252", '<meta charset="windows-1252">')]
)
def test_html_gives_what_a_reader_sees(save, encoding, declared):
    page = f"""<html><head>{declared}<title>News</title><link rel="canonical" href="https://example.org/a"></head>
    <nav>Home</nav><h1>Zoë &amp; Bo</h1><script>var a;</script><!-- note --><p>H<sub>2</sub>O was
    found by <a href="x">Zoë</a>.<ul><li>One<li>Two</ul><table><tr><td>a<td>b</table>"""
    (document,) = read_documents(save("a.html", page.encode(encoding)))
    assert document.text == "Zoë & Bo\n\nH2O was found by Zoë.\n\nOne\n\nTwo\n\na | b"
    assert document.fields == {"title": "News", "url": "https://example.org/a"}


def test_word_files_give_paragraphs_and_tables(tmp_path):
    word = docx.Document()
    word.add_heading("People")
    word.add_paragraph("Ada <b> mar").add_run("ried Zoë.").bold = True
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ("Bo", "Rome"), strict=True):
        cell.text = text
    word.save(tmp_path / "a.docx")
    (document,) = read_documents(tmp_path / "a.docx")
    assert document.text == "People\n\nAda <b> married Zoë.\n\nBo | Rome"
