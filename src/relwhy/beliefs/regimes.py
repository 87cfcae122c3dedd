"""The default model's settings for two kinds of corpus.

Where someone picked the pairs, nearly all are related, and relations compete for them. Among all the pairs of
documents most are unrelated and some have several relations: there competition does harm, and self-training drifts.
"""

from typing import NamedTuple


class Regime(NamedTuple):
    rounds: int  # Of self-training.
    sharpness: float  # Logits for one standard deviation of affinity.
    share: float  # The most of the plausible sentences that one relation may win.
    earned: float  # The trust in affinity that examples can add.
    anchors: int  # Unlabelled observations that hold the first guess in place,
    anchor: tuple[float, float]  # and the weight of one, at first and after many answers.
    doubt: float  # The share of a guess's lead that is held back until answers agree.


PICKED = Regime(rounds=5, sharpness=2.0, share=0.06, earned=0.5, anchors=600, anchor=(0.05, 0.05), doubt=0.0)
ALL_PAIRS = Regime(rounds=1, sharpness=1.3, share=0.035, earned=0.2, anchors=1500, anchor=(0.13, 0.015), doubt=0.5)


def regime(picked: bool) -> Regime:
    return PICKED if picked else ALL_PAIRS
