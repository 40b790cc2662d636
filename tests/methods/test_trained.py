import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import bassui
from bassui.kernels import DecisionTree
from bassui.methods.analysis import Analysis
from bassui.methods.learned.training import Example

VOTES = Path(__file__).parents[2] / "examples" / "votes.jsonl"
RECORDS = list(bassui.read(VOTES))
KINDS = [bassui.DT, bassui.DBSDT, bassui.ADTree]


def summaries(model):
    return [bassui.summarize(record, model, sentences=3).ranking for record in RECORDS]


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_learns_a_planted_ending(kind):
    def record(seed):
        is_chosen = np.random.default_rng(seed).permutation(8) < 1
        sentences = [f"第{i}の案を{'決めた' if c else '決める'}。" for i, c in enumerate(is_chosen)]
        return {"text": "".join(sentences), "votes": is_chosen.astype(int).tolist()}

    model = kind.fit(map(record, range(30)))
    for unseen in map(record, range(30, 40)):
        summary = bassui.summarize(unseen["text"], model, sentences=1)
        assert summary.picks == [unseen["votes"].index(1)]
    assert "EndCue = " in str(model)


def test_the_score_is_the_smoothed_share_at_the_leaf():
    record = {"paragraphs": [["A b.", "C d.", "E f."]], "judges": [[0], [0, 1]]}
    model = bassui.DT.fit([record] * 10, threshold=2)
    summary = model.summarize("One is here. Two is here. Three is here.", sentences=2)
    assert summary.scores.tolist() == pytest.approx([11 / 12, 1 / 22, 1 / 22])
    assert summary.picks == [0, 1]
    assert "LocSen <= 0: P(Select) = 0.917 (10 of 10)" in str(model)


def test_dbs_dt_takes_the_likeliest_sentence_of_each_cluster_of_dbs():
    model, tree = bassui.DBSDT.fit(RECORDS, 2), bassui.DT.fit(RECORDS, 2)
    for record in RECORDS:
        clusters = bassui.summarize(record, "dbs").clusters
        scores = tree.summarize(record).scores
        best = [np.where(clusters == cluster, scores, -1).argmax() for cluster in range(3)]
        assert sorted(model.summarize(record).picks) == sorted(best)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (bassui.DT, {"pruning": "none", "candidates": "all"}),
        (bassui.DT, {"pruning": "c45", "confidence": 1}),
        (bassui.DBSDT, {"distortion": "paper", "seed": np.int64(3)}),
        (bassui.ADTree, {"rounds": 25}),
    ],
)
def test_a_model_survives_saving_and_pickling(tmp_path, kind, options):
    model = kind.fit(RECORDS, **options)
    model.save(tmp_path / "model.json")
    for copy in (bassui.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model))):
        assert type(copy) is kind
        assert summaries(copy) == summaries(model)
        assert copy.to_bytes() == model.to_bytes()
        assert str(copy) == str(model)


def test_examples_and_dicts_train_the_same_model_as_records():
    examples = [Example.of(record, Analysis(bassui.split(record)), 2) for record in RECORDS]
    dicts = map(json.loads, VOTES.read_text(encoding="utf-8").splitlines())
    files = {bassui.DT.fit(data, 2).to_bytes() for data in (RECORDS, examples, dicts)}
    assert len(files) == 1


def test_a_document_with_no_positive_is_left_out():
    unjudged = bassui.Record(text="雨が降った。風が吹いた。", votes=[1, 0])
    assert bassui.DT.fit([*RECORDS, unjudged], 2).training == bassui.DT.fit(RECORDS, 2).training


@pytest.mark.parametrize("kind", KINDS)
def test_texts_with_little_in_them(kind):
    model = kind.fit(RECORDS)
    assert [str(model.summarize(text)) for text in ("", "。", "雨")] == ["", "。", "雨"]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([], {}, "no usable record"),
        ("votes.jsonl", {}, "bassui.read"),
        (["雨が降った。"], {}, "text 0: there is nothing to learn from"),
        (RECORDS, {"threshold": 4}, "no positive.*lower the threshold"),
        (RECORDS, {"threshold": 0}, "threshold must be"),
        (RECORDS, {"rounds": 3}, "no option 'rounds'"),
        (RECORDS, {"pruning": "all"}, "pruning must be"),
        ([{"text": "雨だ。", "votes": [1]}], {}, "no negative"),
        ([{"text": "雨だ。", "judges": [0]}], {}, "text 0: the field 'judges' must be"),
        ([RECORDS[0], {"id": "b", "text": "雨だ。", "judges": [[1]]}], {}, r"text 1: id 'b': "),
        ([Example(np.zeros((2, 6)), np.ones(3, bool))], {}, "one label for each"),
    ],
)
def test_bad_training_data_is_refused(data, options, message):
    with pytest.raises(bassui.BassuiError, match=message):
        bassui.DT.fit(data, **options)


@pytest.mark.parametrize("name", ["dt", "dbs-dt", "adtree"])
def test_a_method_with_no_model_says_how_to_train_one(name):
    with pytest.raises(bassui.OptionError, match=f"bassui train INPUT --method {name}"):
        bassui.summarize("雨が降った。", name)


def test_a_tree_over_other_features_is_refused():
    with pytest.raises(bassui.OptionError, match="six sentence features"):
        bassui.DT(tree=DecisionTree().fit([[0], [1]], [0, 1]))


def test_a_df_table_is_not_dropped_silently_on_saving(tmp_path):
    model = bassui.DBSDT.fit(RECORDS, frequencies=bassui.DocumentFrequencies.count(RECORDS))
    with pytest.raises(bassui.OptionError, match="holds no df table"):
        model.save(tmp_path / "model.json")
