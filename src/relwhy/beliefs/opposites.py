"""Words with opposite meanings. They keep the same company, so the encoder takes them for paraphrases."""

from relwhy.text.stems import stem

_PAIRS = """
marry wed marriage / divorce
born birth birthplace / die death bury
buy acquire purchase / sell divest
join enter / leave quit resign retire
hire appoint / fire dismiss sack oust
win beat defeat / lose
open launch found establish / close dissolve abolish
begin start / end finish stop
build create / destroy demolish
lend / borrow
import / export
send give / receive
arrive / depart
accept approve allow / reject ban forbid
support praise endorse / oppose criticise criticize condemn
ally friend / enemy rival
convict / acquit
increase raise boost enhance upregulate / decrease lower reduce downregulate
activate stimulate induce promote / inhibit suppress block repress inactivate deactivate
cause worsen / prevent treat cure relieve
agonist / antagonist
include / exclude
before precede predecessor / after succeed successor follow
above over / below under
inside within / outside near
north northern / south southern
east eastern / west western
parent father mother / child son daughter
ancestor grandfather grandmother / descendant grandson granddaughter
teacher mentor / student pupil
employer / employee
"""
_BITS = {
    stem(word): 1 << (2 * number + side)
    for number, pair in enumerate(_PAIRS.strip().splitlines())
    for side, words in enumerate(pair.split("/"))
    for word in words.split()
}
_FIRST_SIDES = 0x1555_5555_5555_5555  # An int64 has room for 31 pairs.


def poles(words: list[str]) -> int:
    """A bit for each side of a pair that the words take."""
    return sum({_BITS.get(stem(word), 0) for word in words})


def opposite_poles(bits: int) -> int:
    return ((bits & _FIRST_SIDES) << 1 | (bits >> 1) & _FIRST_SIDES) & ~bits
