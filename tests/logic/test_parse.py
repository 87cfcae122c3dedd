from unicodedata import is_normalized

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relwhy.logic import (
    And,
    Atom,
    Column,
    Constant,
    Declaration,
    Distinct,
    Implies,
    Not,
    Or,
    Rule,
    RuleError,
    RuleSet,
    X,
    Y,
    Z,
    check_rules,
    parse_rule,
    parse_rules,
    read_rules,
)

EXAMPLE = """\
# A relation: optional argument types, optional description.
relation birthplace(PER, LOC) "X was born in Y"
relation interacts(DRUG, DRUG) symmetric            # listed, asked and scored once
relation `place served by transport hub`

"X was a native of Y" => birthplace(X, Y)
"X is the founder of Y" & employee(X, Y) => ceoOf(X, Y)
"interaction of X and Y" | "X inhibits ... of Y" => interacts(X, Y)
"X was at a wedding with Y" => !spouse(X, Y)
spouse(X, Y) & Y != Z => !spouse(X, Z)              # at most one
0.8: locatedIn(X, Y) & locatedIn(Y, Z) => locatedIn(X, Z)   # mostly true
spouse("Ada", "William")
`path#appos|->appos->founder->prep->of->pobj->|pobj:INV`(X, Y) => founders(X, Y)
"""
a, b, c, d = (Atom(Column(name)) for name in "abcd")


def test_every_kind_of_statement():
    rules = parse_rules(EXAMPLE)
    assert rules.declarations == (
        Declaration("birthplace", ("PER", "LOC"), "X was born in Y"),
        Declaration("interacts", ("DRUG", "DRUG"), symmetric=True),
        Declaration("place served by transport hub"),
    )
    assert [rule.line for rule in rules.rules] == list(range(6, 14))
    assert [rule.weight for rule in rules.rules] == [1, 1, 1, 1, 1, 0.8, 1, 1]
    assert rules.rules[6].formula == Atom(Column("spouse"), Constant("Ada"), Constant("William"))
    assert rules.rules[7].premise.column == Column("path#appos|->appos->founder->prep->of->pobj->|pobj:INV")
    assert parse_rules(str(rules)) == rules


@pytest.mark.parametrize("text", ["!a(X,Y) & b(X,Y) | c(X,Y) => d(X,Y)", "¬a(X,Y) ∧ b(X,Y) ∨ (c(X,Y)) ⇒ d(X,Y)"])
def test_not_binds_tightest_then_and_or_implies(text):
    assert parse_rule(text).formula == Implies(Or((And((Not(a), b)), c)), d)


@pytest.mark.parametrize(
    ("text", "phrase", "terms"),
    [
        ('"Y, son of X" => r(X, Y)', "X, son of Y", (Y, X)),
        ('"Z  founded … X" => r(X, Z)', "X founded ... Y", (Z, X)),
        ('"X lowers vitamin K in Y" => r(X, Y)', "X lowers vitamin k in Y", (X, Y)),
        ('"A friend of X and Y" => r(X, Y)', "a friend of X and Y", (X, Y)),
        ('"Y出生于X" => r(X, Y)', "X出生于Y", (Y, X)),
        ('"X, ne\u0301e Y" => r(X, Y)', "X, née Y", (X, Y)),
        ('"X is #1 in Y" => r(X, Y)  # "a comment"', "X is #1 in Y", (X, Y)),
        ('"Y founded X"("Acme", Z) => r(Z, "Acme")', "X founded Y", (Z, Constant("Acme"))),
    ],
)
def test_a_phrase_is_one_column_whatever_its_variables(text, phrase, terms):
    assert parse_rule(text).premise == Atom(Column(phrase, phrase=True), *terms)


@pytest.mark.parametrize("name", ["Cause-Effect", "org:founded_by", "P131", "relation", "relational", "生于", "R"])
def test_names_that_need_no_backticks(name):
    assert parse_rule(f"{name}(X, Y) => b(X, Y)").premise.column.name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_as_a_word_processor_saves_it(tmp_path, encoding, newline):
    pieces = EXAMPLE.replace(" => ", "\u00a0=> ").replace("...", "…").split('"')
    curly = "".join(piece + "“”"[number % 2] for number, piece in enumerate(pieces))[:-1]
    (tmp_path / "rules.txt").write_bytes(curly.replace("\n", newline).encode(encoding))
    rules = read_rules(tmp_path / "rules.txt")
    assert rules == parse_rules(EXAMPLE)
    assert rules.rules[-1].line == 13


@pytest.mark.parametrize(
    ("text", "column", "advice"),
    [
        ('"X born in Y" => birthplce(X, Y)', 18, "Did you mean birthplace?"),
        ('"X born in Y" => BirthPlace(X, Y)', 18, "Did you mean birthplace?"),
        ("spuose(X, Y) => a(X, Y)", 1, "Did you mean spouse?"),
        ("a(X, Y) -> b(X, Y)", 9, "Did you mean =>?"),
        ("a(X, Y) and c(X, Y) => b(X, Y)", 9, "Did you mean &?"),
        ("a(X, Y) && c(X, Y) => b(X, Y)", 10, "Did you mean &?"),
        ("a(X, Y) => not b(X, Y)", 16, "Write ! for not"),
        ("a(x, Y) => b(X, Y)", 3, "Did you mean X?"),
        ('spouse(Ada, "William")', 8, 'Did you mean "Ada"?'),
        ("a(X, Y) => b(X, Z)", 17, "Did you mean Y?"),
        ("a(X, Y) | c(X, Z) => b(X, Y)", 27, "Each side of |"),
        ("a(X, Y)", 3, "missing from the premise"),
        ("a(X, Y) & X != Z => b(X, Y)", 16, "Z is missing"),
        ('"X was born" => b(X, Y)', 1, "two variables"),
        ('"x was born in y" => b(X, Y)', 1, "capital"),
        ("'X born in Y' => b(X, Y)", 1, "double quotes"),
        ("X born in Y => b(X, Y)", 3, "double quotes"),
        ('"X born in Y => b(X, Y)', 1, "never closed"),
        ("a(X, Y) => b(X, Y", 18, "expected )"),
        ("a(X) => b(X, Y)", 4, "two arguments"),
        ("a(X, Y) => place of birth(X, Y)", 18, "backticks"),
        ("a(X, Y) =>", 11, "the line ends"),
        ("1.5: a(X, Y) => b(X, Y)", 1, "from 0 to 1"),
        ("0,8: a(X, Y) => b(X, Y)", 2, "0.8:"),
        ("relaton foo(PER, LOC)", 9, "Did you mean relation?"),
        ("relation foo symetric", 14, "Did you mean symmetric?"),
        ("relation birthplace symmetric", 1, "already declared"),
    ],
)
def test_an_error_gives_the_place_and_what_was_meant(text, column, advice):
    with pytest.raises(RuleError) as caught:
        parse_rules(f"relation birthplace\n\n{text}\n", "my.txt", known=["spouse"])
    assert str(caught.value).startswith(f"my.txt, line 3, column {column}: ")
    assert advice in caught.value.problem


def test_a_slip_in_the_last_letter_of_a_short_name():
    with pytest.raises(RuleError, match="Did you mean owns"):
        parse_rules("relation owns\na(X, Y) => ownz(X, Y)")


@pytest.mark.parametrize("name", ["employer", "P137", "grandmother", "mother"])
def test_a_new_name_is_not_taken_for_a_slip(name):
    known = ["employee", "P131", "grandfather", "brother"]
    assert parse_rules(f"a(X, Y) => {name}(X, Y)", known=known).rules[0].concluded[0].column.name == name


def test_all_errors_at_once():
    errors = check_rules("a(X, Y) => spuose(X, Y)\na(X, Y) => b(X, Y)\n(", ["spouse"])
    assert [error.line for error in errors] == [1, 3]


@pytest.mark.parametrize(
    "text",
    [
        "a(X, Y) => " + "b" * 20_000,
        "!" * 5000 + "a(X, Y)",
        " & ".join(f"(a{n}(X, Y) | b{n}(X, Y))" for n in range(30)) + " => c(X, Y)",
    ],
    ids=["long", "deep", "exponential"],
)
def test_an_outsize_rule_is_refused(text):
    with pytest.raises(RuleError, match="Split it"):
        parse_rules(text)


texts = st.text(st.characters(exclude_characters="\r\n", exclude_categories=["Cs"]), min_size=1, max_size=8)
texts = texts.filter(lambda text: is_normalized("NFC", text))
words = st.text('ab "\\#“`é', min_size=1, max_size=6).filter(str.split).map(lambda text: " ".join(text.split()))
columns = texts.map(Column) | words.map(lambda text: Column(f"X {text} Y", phrase=True))
terms = st.sampled_from([X, Y, Z]) | texts.map(Constant)
formulae = st.recursive(
    st.builds(Atom, columns, terms, terms) | st.builds(Distinct, terms, terms),
    lambda part: (
        st.builds(Not, part)
        | st.builds(Implies, part, part)
        | st.builds(And, st.tuples(part, part))
        | st.builds(Or, st.tuples(part, part, part))
    ),
    max_leaves=6,
)
declarations = st.builds(Declaration, texts, st.none() | st.tuples(texts, texts), st.none() | texts, st.booleans())


@settings(derandomize=True, deadline=None, max_examples=100)
@given(formulae, st.integers(0, 1000), declarations)
def test_what_is_printed_parses_back(formula, thousandths, declaration):
    rules = RuleSet((Rule(Implies(And((a, Atom(b.column, Y, Z))), formula), thousandths / 1000),))
    assert parse_rules(str(rules)) == rules
    assert parse_rules(str(declaration)).declarations == (declaration,)


pieces = [
    "a",
    "X",
    "Y",
    "(",
    ")",
    ",",
    "=>",
    "&",
    "|",
    "!",
    "!=",
    '"',
    "`",
    " ",
    "0.5",
    ":",
    "relation ",
    "a(X,Y)",
    "#",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=12).map("".join))
def test_any_text_is_read_or_refused_with_a_place(text):
    errors = check_rules(text)
    assert all(error.line >= 1 and 1 <= error.column <= len(text) + 1 for error in errors)
    if not errors:
        assert parse_rules(str(parse_rules(text))) == parse_rules(text)
