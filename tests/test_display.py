import lxml.html

from relwhy.display import html_of, to_frame
from relwhy.explain.chains import Chain, Explanation, Obstacle, Step
from relwhy.records import Entity, Evidence, Fact, Prediction, Span, Triple

NAME = "<img src=x>$"
TEXT = f"{NAME} founded 😀 Acme Labs"
HEAD, TAIL, WORDS = Entity(0, 12, NAME), Entity(23, 32, "Acme Labs"), (Span(13, 20, "founded"), Span(28, 32, "Labs"))
SOURCE = Evidence(NAME, 0, 32, TEXT, WORDS, HEAD, TAIL, fields={"page": 2})
PREDICTION = Prediction(
    "1", TEXT, HEAD, TAIL, "founder", 0.9, WORDS, True, (Triple("founder", NAME, "Acme Labs", 0.9),)
)
FACT = Fact("founder", NAME, "Acme Labs", 0.9, (SOURCE,) * 5, (Evidence("b", 0, 3, "No.", stance="denied"),))
CHAIN = Chain(0.72, (SOURCE,), (Step(f'"X {NAME} Y"', '"X led Y"', 0.9), Step('"X led Y"', "ceo(X, Y)", 0.8)))
WHY = Explanation("ceo", NAME, "Acme Labs", 0.7, (CHAIN,), (Obstacle("missing", f"{NAME} is missing."),))


def shown(result):
    return lxml.html.fromstring(html_of(result))


def test_text_stays_text_and_is_marked():
    for page in map(shown, (PREDICTION, FACT, CHAIN, WHY)):
        assert TEXT in page.text_content()
        assert not page.xpath("//img")
        assert [span.text for span in page.xpath("//span[contains(@style, 'underline')]")][:2] == ["founded", "Labs"]


def test_what_each_result_says():
    assert f"founder({NAME}, Acme Labs) 0.90" in shown(PREDICTION).text_content()
    assert all(part in shown(FACT).text_content() for part in ("page 2", "and 2 more", "denied: No."))
    assert shown(WHY).xpath("//li")[1].text_content() == '"X led Y" ⇒ ceo(X, Y) 0.80'


def test_data_frames():
    predictions = to_frame(iter([PREDICTION, PREDICTION]))
    assert predictions[["tail", "label", "rationale"]].values.tolist() == [["Acme Labs", "founder", "founded Labs"]] * 2
    assert to_frame(FACT).loc[0, ["subject", "confidence", "doubts"]].tolist() == [NAME, 0.9, ["No."]]
    assert to_frame(WHY)[["chain", "step", "belief", "chain_belief"]].values.tolist() == [
        [1, 1, 0.9, 0.72],
        [1, 2, 0.8, 0.72],
    ]
    assert to_frame([]).empty


def test_a_notebook_finds_the_html():
    assert all(result._repr_html_() == html_of(result) for result in (PREDICTION, FACT, CHAIN, WHY))
