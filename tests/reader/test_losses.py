from math import log

import pytest
import torch

from relwhy.reader.learning import losses


def logit(*probabilities):
    return torch.tensor([probabilities]).logit()


def test_label_loss_is_cross_entropy_over_the_known_columns():
    logits = torch.tensor([[1.0, 3.0, 50.0]]).log()
    known = torch.tensor([[True, True, False]])
    assert losses.label_loss(logits, torch.tensor([[0.0, 1, 0]]), known, False).item() == pytest.approx(-log(3 / 4))


def test_several_labels_each_stand_against_no_relation():
    logits = torch.tensor([[2.0, 6.0, 2.0, 8.0, 99.0]]).log()
    known = torch.tensor([[True, True, True, True, False]])
    loss = losses.label_loss(logits, torch.tensor([[0.0, 1, 1, 0, 0]]), known, True)
    assert loss.item() == pytest.approx(-log(6 / 8) - log(2 / 4) - log(2 / 10))


def test_only_the_best_set_has_full_weight():
    assert losses.penalties(torch.tensor([2, 0]), 3, 0.5).tolist() == [[0.5, 0.5, 1], [1, 0.5, 0.5]]


def test_generator_learns_its_own_set_where_it_won_and_the_adversarys_where_it_lost():
    scores, words = logit(0.8, 0.4, 0.1, 0.99), torch.tensor([[True, True, True, False]])
    own = torch.tensor([[[1, 0, 0, 0], [1, 1, 0, 0]]]).bool()
    rival = torch.tensor([[[0, 0, 1, 0], [0, 1, 1, 0]]]).bool()
    loss = losses.generator_loss(scores, words, own, rival, torch.tensor([[True, False]]), torch.tensor([[1, 0.5]]))
    assert loss.item() == pytest.approx(-log(0.8 * 0.6 * 0.9) - 0.5 * log(0.2 * 0.4 * 0.1))


def test_selector_learns_only_from_a_win():
    set_scores, shares = torch.tensor([[1.0, 2.0, 5.0]] * 2).log(), torch.tensor([[0, 0.25, 0.75]] * 2)
    loss = losses.selector_loss(set_scores, shares, torch.tensor([True, False]))
    assert loss.tolist() == pytest.approx([-0.25 * log(2 / 8) - 0.75 * log(5 / 8), 0])


def test_the_encoders_negative_term_is_bounded():
    own, rival, wins = torch.tensor([0.5, 2.0, 9.0]), torch.tensor([3.0, 1.0, 8.0]), torch.tensor([True, False, False])
    assert losses.encoder_loss(own, rival, wins, 1.0, 19).tolist() == pytest.approx([0.5, 1.0, 9 - log(19)])
    assert losses.encoder_loss(own, rival, wins, 0.0, 19).tolist() == pytest.approx([3.5, 3.0, 17.0])
