"""A caller's own method is applied in one way, whoever runs it."""

from dataclasses import dataclass

import numpy as np
import pytest

import bassui
from support import EXAMPLES

VOTES = EXAMPLES / "votes.jsonl"
TEXT = "雨が降った。風が強く吹いた。川の水があふれた。"


@pytest.mark.parametrize("base", [bassui.MMR, bassui.DBS, bassui.ProseSummarizer])
def test_summarize_and_evaluate_both_use_an_overridden_score(base):
    @dataclass(frozen=True)
    class Last(base):
        name = "last"

        def score(self, analysis):
            return 1000.0 ** np.arange(len(analysis.document.texts))

    records = [{"text": TEXT, "votes": [0, 0, 1]}]
    assert bassui.summarize(TEXT, Last(), sentences=1).picks == [2]
    assert bassui.evaluate(records, Last(), sentences=1).score("last").mean == 1


def scoring(scores):
    class Given(bassui.ProseSummarizer):
        def score(self, analysis):
            return scores

    return Given()


@pytest.mark.parametrize(
    "scores",
    [[0, 2, 1], (False, True, False), np.float32([0, 2, 1]), np.array([0, 9, 2, 9, 1])[::2]],
)
def test_scores_may_be_any_numbers(scores):
    assert bassui.summarize(TEXT, scoring(scores), sentences=1).picks == [1]


@pytest.mark.parametrize("scores", [[1, 2], None, ["a", "b", "c"], [[1, 2, 3]]])
def test_other_scores_are_refused(scores):
    with pytest.raises(bassui.OptionError, match="a number for each of the 3 sentences"):
        bassui.summarize(TEXT, scoring(scores))


def test_a_path_serves_for_a_table_or_a_model_even_after_it_changes(tmp_path):
    path = tmp_path / "table.df.gz"
    for texts in (["雨が降った。", "川だ。"], ["風が強く吹いた。", "川だ。", "山だ。"]):
        (table := bassui.DocumentFrequencies.count(texts)).save(path)
        assert bassui.summarize(TEXT, "dbs", frequencies=str(path)) == bassui.DBS(table).summarize(
            TEXT
        )
    (model := bassui.DT.fit(bassui.read(VOTES))).save(tmp_path / "model.json")
    assert bassui.summarize(TEXT, str(tmp_path / "model.json")) == model.summarize(TEXT)
    assert list(bassui.summarize_many([TEXT], tmp_path / "model.json")) == [model.summarize(TEXT)]


def test_a_record_travels_with_its_summary():
    records = list(bassui.read(VOTES)) * 150
    summaries = list(bassui.summarize_many(records, "lead", workers=2))
    assert [summary.record for summary in summaries] == records
    assert bassui.summarize({"id": 7, "text": TEXT}).id == 7
    assert bassui.summarize(TEXT).id is None
