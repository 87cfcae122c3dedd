from dataclasses import replace

import pytest

from relwhy.explain.labelling import label_by_rules
from relwhy.formats import parse_marked


@pytest.fixture
def label(tmp_path):
    def label(rules, *mentions):
        (tmp_path / "rules.txt").write_text(rules)
        mentions = [parse_marked(each) if isinstance(each, str) else each for each in mentions]
        return label_by_rules(mentions, tmp_path / "rules.txt")

    return label


def labelled(sentence, label):
    return replace(parse_marked(sentence), label=label)


def test_labels_take_the_datas_spelling_and_the_matched_words(label):
    given = labelled("[Smoke] causes [alarm].", "Cause-Effect(e1,e2)")
    kept = labelled("[Joy] is caused by [cake].", "Other")
    found = label(
        '"X is caused by Y" => Cause-Effect(Y, X)', given, kept, "[Acne] is caused by [oil].", "[Acne] and [oil] met."
    )
    assert found[:2] == [given, kept]
    assert [mention.label for mention in found[2:]] == ["Cause-Effect(e2,e1)", None]
    assert " ".join(word.text for word in found[2].rationale) == "caused by"


def test_rules_chain_and_denials_mean_no_relation(label):
    rules = '"X founded Y" => founder(X, Y)\n0.8: founder(X, Y) => member(X, Y)\n"X sued Y" => !member(X, Y)'
    found = label(rules, "[Ada] founded [Acme].", "[Bo] did not found [Acme].", "[Cy] sued [Acme].")
    assert [mention.label for mention in found] == [("founder(e1,e2)", "member(e1,e2)"), (), ()]


def test_plain_labels_get_no_direction(label):
    given = labelled("[Cy] started [Ink].", "founder")
    found = label(
        '"X founded Y" | "Y founded by X" => founder(X, Y)', given, "[Ada] founded [Acme].", "[Acme], founded by [Bo]"
    )
    assert [mention.label for mention in found] == ["founder", "founder", None]


def test_a_stated_fact_reaches_every_sentence_of_its_pair(label):
    rules = 'relation spouse symmetric\nspouse("Ada", "William")'
    found = label(rules, "[William] adored [Ada].", "[William] adored [Eve].")
    assert [mention.label for mention in found] == ["spouse", None]


def test_unlabelled_documents_also_show_what_no_relation_looks_like(label):
    mentions = [parse_marked(text) for text in ["[Ada] founded [Acme].", *(f"[Bo] saw [Ink {n}]." for n in range(9))]]
    mentions = [replace(mention, entities=(mention.head, mention.tail)) for mention in mentions]
    assert [mention.label for mention in label('"X founded Y" => founder(X, Y)', *mentions)].count(()) == 3
