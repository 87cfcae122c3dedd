import random
from itertools import combinations

import pytest

from relwhy.reader.learning import examples
from relwhy.records import Entity, Mention


@pytest.mark.parametrize(("count", "most"), [(40, examples.MOST_PAIRS), (130, examples.MOST_PASSAGES)])
def test_one_crowded_sentence_does_not_swamp_an_epoch(nominals, planted, count, most):
    text = "fox " * count
    entities = tuple(Entity(4 * place, 4 * place + 3, "fox") for place in range(count))
    crowded = [
        Mention(text, a, b, label="Cause-Effect(e1,e2)" if b.start == 4 else "Other", entities=entities)
        for a, b in combinations(entities, 2)
    ]
    others = [Mention(m.text, m.head, m.tail, label="Cause-Effect(e1,e2)") for m in planted(20, seed=0)]
    groups = examples.group_examples(crowded + others, nominals.passes.vocabulary, nominals._predict.columns)
    epoch = [x for batch in examples.batches(groups, 8, random.Random(0)) for group in batch for x in group]
    assert sum(x.related for x in epoch) == 21
    assert sum(not x.related for x in epoch) == most
