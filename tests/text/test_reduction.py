import re

import pytest

from relwhy.text.links import link_of
from relwhy.text.reduction import STEPS


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.example)
def test_a_step_sets_aside_what_its_example_has_in_braces(mention, step):
    pair = mention(re.sub("[{}]", "", step.example).replace("X", "[X]").replace("Y", "<Y>"))
    link = link_of(pair)
    spans = [match.span(1) for match in re.finditer(step.pattern, link.kinds)]
    set_aside = [pair.text[link.tokens[start].start : link.tokens[end - 1].end] for start, end in spans]
    assert set_aside == re.findall("{(.*?)}", step.example)
