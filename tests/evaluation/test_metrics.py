import random

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer
from statsmodels.stats.inter_rater import fleiss_kappa

from bassui.evaluation.metrics import corrected_f1, kappa
from bassui.words._rouge import Rouge
from bassui.words.words import Words


class Spaces:
    def tokenize(self, text):
        return text.split()


def rouge_score(extract, reference):
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], tokenizer=Spaces())
    scores = scorer.score(" ".join(reference), " ".join(extract))
    return [score.fmeasure for score in scores.values()]


@pytest.mark.parametrize("n_reference", [0, 1, 2, 30, 63, 64, 65, 127, 128, 129, 300])
@pytest.mark.parametrize("n_distinct", [1, 2, 8, 200])
def test_rouge_equals_rouge_score(n_reference, n_distinct):
    draw = random.Random(n_reference * n_distinct)
    words = [f"語{number}" for number in range(n_distinct + 1)]
    sentences = [draw.choices(words, k=draw.choice([0, 1, 5, 70])) for _ in range(8)]
    reference = draw.choices(words[1:], k=n_reference)
    rouge = Rouge(Words.from_lists(sentences), Words.from_lists([reference]))
    for size in (0, 1, 1, 3, 8):
        picks = draw.sample(range(8), size)
        extract = [word for pick in sorted(picks) for word in sentences[pick]]
        assert rouge.f1(picks) == pytest.approx(rouge_score(extract, reference))


def test_rouge_keeps_numbers_and_folds_their_width():
    document = Words.of_sentences(["売上は３００億円だった。", "売上は500億円だった。"])
    rouge = Rouge(document, Words.of_sentences(["売上は500億円だった"]))
    assert max(rouge.f1([0])) < 1
    assert rouge.f1([1]) == (1, 1, 1)
    assert Rouge(document, Words.of_sentences(["売上は300億円だった"])).f1([0]) == (1, 1, 1)


@pytest.mark.parametrize("pick", [-1, 1])
def test_rouge_refuses_a_sentence_that_is_not_there(pick):
    words = Words.from_lists([["a"]])
    with pytest.raises(IndexError):
        Rouge(words, words).f1([pick])


@pytest.mark.parametrize(
    ("picks", "positives", "expected"),
    [
        ([0, 1, 2, 3], {0, 9}, 1 / 3),  # P = 1/4, R = 1/2
        ([0, 1, 2], {0, 1}, 0.8),  # P = 2/3, R = 1
        ([0, 1], {0, 1, 2, 3, 4}, 1.0),  # eq. 5: R = 2/2, not 2/5
        ([0, 7], {0, 1, 2, 3, 4}, 0.5),  # eq. 5: R = 1/2, not 1/5
        ([5], {0}, 0.0),
        ([], {0}, 0.0),
    ],
)
def test_f1_worked_by_hand(picks, positives, expected):
    assert corrected_f1(picks, positives) == pytest.approx(expected)


@pytest.mark.parametrize("n_judges", [2, 3, 5, 9])
def test_kappa_equals_statsmodels(n_judges):
    draw = np.random.default_rng(n_judges)
    votes = draw.binomial(n_judges, draw.beta(1, 3, 200))
    expected = fleiss_kappa(np.column_stack([votes, n_judges - votes]))
    assert kappa(votes, n_judges) == pytest.approx(expected)


def test_kappa_with_unequal_judges_worked_by_hand():
    # Pairs that agree: 1, 1 and 1/3. Chance: (3/8)² + (5/8)². The lone judge does not count.
    observed, chance = 7 / 9, 34 / 64
    assert kappa([2, 0, 1, 1], [2, 3, 3, 1]) == pytest.approx((observed - chance) / (1 - chance))


@pytest.mark.parametrize(("votes", "n_judges"), [([1, 0], 1), ([0, 0], 3), ([3, 3], 3), ([], 3)])
def test_kappa_is_undefined_without_room_to_disagree(votes, n_judges):
    assert kappa(votes, n_judges) is None
