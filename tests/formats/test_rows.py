import openpyxl
import pytest

from relwhy.errors import InputError
from relwhy.formats import Skipped, read_inputs
from relwhy.records import Triple

FACTS = [Triple("spouse", "Zoë", "King, William"), Triple("born", "Zoë", "1815")]
CLEAN = 'subject,relation,object\nZoë,spouse,"King, William"\nZoë,born,1815\n'
TABS = "Zoë\tspouse\tKing, William\nZoë\tborn\t1815\n"
SAVED = {
    "clean.csv": CLEAN,
    "packed.csv.gz": CLEAN,
    "marked.csv": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "unicode.txt": f"Subject\tRelation\tObject\n{TABS}".encode("utf-16"),
    "semicolons.csv": "sep=;\nOBJECT;Subject; Relation \nKing, William;Zoë;spouse\n;;\n\n1815;Zoë;born;;\n",
    "titled.csv": f"Known facts,,\nExported on 3 May, by Ann, for Bo\n\n{CLEAN}",
    "spaced.csv": 'head, predicate, tail\nZoë, spouse, "King, William"\nZoë , born, 1815',
    "indexed.csv": ',subject,relation,object,note\n0,Zoë,spouse,"King, William","two\nlines"\n1,Zoë,born,1815\n',
    "bare.tsv": TABS,
    "bare.txt": f"Known facts\n{TABS}",
    "bare.csv": CLEAN.partition("\n")[2],
    "misnamed.csv": TABS,
    "pasted.csv": f"```csv\n{CLEAN}```\n",
    "macos.tsv": TABS.replace("ë", "e\u0308").replace("born", "born\0"),
    "lines.jsonl": '{"Subject": "Zoë", "relation": "spouse", "object": "King, William"}\n'
    '{"head": "Zoë", "relation": "born", "tail": 1815}',
    "lists.jsonl": '["Zoë", "spouse", "King, William"]\n["Zoë", "born", 1815]',
    "book.xlsx": [
        ["Known facts"],
        [],
        ["Object", "Relation", "Subject"],
        ["King, William", "spouse", "Zoë"],
        [1815.0, "born", "Zoë"],
    ],
    "bare.xlsx": [["Zoë", "spouse", "King, William"], ["Zoë", "born", 1815]],
}


@pytest.mark.parametrize("name", SAVED)
def test_known_facts_however_they_are_saved(save, name):
    assert list(read_inputs(save(name, SAVED[name]))) == FACTS


def test_names_that_look_like_headings_stay_facts(save):
    facts = list(read_inputs(save("words.tsv", "x\tknows\ty\narm\tpart_of\tbody\nword\tpart_of\ttext\n")))
    assert [fact.object for fact in facts] == ["y", "body", "text"]


def test_quotes_in_unquoted_tab_separated_files_are_kept(save):
    facts = read_inputs(save("a.tsv", '"Weird Al" Yankovic\tborn\tDowney\n"Tiny\tborn\tRome\nBo\tborn\tOslo\n'))
    assert [fact.subject for fact in facts] == ['"Weird Al" Yankovic', '"Tiny', "Bo"]


def test_a_bad_row_spoils_only_itself(save):
    path = save("a.csv", f'{CLEAN}"Bo,born,Oslo\nAl,born\nAl,born,Rome,Italy\nAl,born,Rome\n')
    skipped = Skipped(skip_bad=True)
    assert list(read_inputs(path, skipped)) == [*FACTS, Triple("born", "Al", "Rome")]
    problems = ["line 4: A quote is unmatched", "line 5: The object is missing", "line 6: There are 4 cells"]
    assert all(problem in example for problem, example in zip(problems, skipped.examples, strict=True))


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("subject,relation,thing\na,b,c\n", "lacks a column"),
        ("title,date,words\na,b,c\n", "must name text"),
        ("person,relationship,other\na,b,c\n", "lacks a column"),
        ("name,aliases,type\na,b,c\n", "lacks a column"),
        ("subject,relation,object,object\na,b,c,d\n", "two columns named 'object'"),
    ],
)
def test_an_unclear_header_is_refused(save, content, problem):
    with pytest.raises(InputError, match=problem):
        list(read_inputs(save("a.csv", content)))


def test_the_sheet_with_the_header_is_read_and_the_others_are_listed(save):
    path = save("book.xlsx", [["Read me first"]])
    book = openpyxl.load_workbook(path)
    sheet = book.create_sheet("Facts")
    sheet.append(["subject", "relation", "object"])
    sheet.append(["a", "r", "b"])
    book.save(path)
    skipped = Skipped()
    assert list(read_inputs(path, skipped)) == [Triple("r", "a", "b")]
    assert skipped.files == [f"{path}, sheet Sheet: Only Facts was read."]
