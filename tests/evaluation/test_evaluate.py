import json
import pickle
from collections import Counter
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import bassui
from bassui.evaluation.cases import as_cases
from bassui.evaluation.folds import assign_folds
from bassui.evaluation.metrics import chance_f1, corrected_f1
from bassui.methods.registry import METHODS
from bassui.words import words
from corpora import anywhere, corpus, document, ending, opening

FIVE = [["一です。", "二です。", "三です。", "四です。", "五です。"]]


def test_f1_is_a_mean_over_the_documents_that_have_a_positive():
    records = [
        {"paragraphs": FIVE, "judges": [[0, 1, 2], [0, 4]], "genre": "a"},
        {"paragraphs": FIVE, "votes": [0, 1, 0, 1, 0], "genre": "b"},
    ]
    result = bassui.evaluate(records, "lead", threshold=[1, 2], sentences=2)
    assert result.score("lead", "a", threshold=1).mean == 1  # two of four, with room for two
    assert result.score("lead", "b", threshold=1).mean == 0.5
    assert result.score("lead", threshold=1).mean == 0.75
    strict = result.score("lead", threshold=2)
    assert (strict.documents, strict.mean) == (1, pytest.approx(2 / 3))


def test_a_notebook_shows_the_table_with_labels_as_text():
    result = bassui.evaluate([{"paragraphs": FIVE, "judges": [[0]]}], {"<b>&": "dbs"})
    table = str(result)
    assert "<b>&" in table
    assert result._repr_html_() == f"<pre>{table.replace('<b>&', '&lt;b&gt;&amp;')}</pre>"


def test_a_method_that_stops_short_loses_recall():
    records = [document(0, lambda *_: [list(range(10))])]
    short = bassui.DBS(distortion="paper", stop="mdl", candidates="all")
    n_chosen = len(
        short.summarize(bassui.Record(paragraphs=records[0]["paragraphs"]), ratio=1).picks
    )
    assert n_chosen < 10
    score = bassui.evaluate(records, "dbs-paper", ratio=1).score("dbs-paper")
    assert score.mean == pytest.approx(stats.hmean([1, n_chosen / 10]))


def test_rouge_is_of_japanese_words():
    # 猫/が/3/匹/いる against 犬/が/3/匹/いる
    record = {"text": "猫が3匹いる。今日は晴れだ。", "summary": "犬が３匹いる"}
    result = bassui.evaluate([record], sentences=1)
    found = [result.score("lead", metric=name).mean for name in ("rouge1", "rouge2", "rougeL")]
    assert found == pytest.approx([4 / 5, 3 / 4, 4 / 5])


def test_each_document_counts_where_it_has_labels():
    records = [*corpus(3, opening), {"text": "猫がいる。犬もいる。", "summary": "猫がいる"}]
    result = bassui.evaluate(records)
    assert result.score("lead", metric="f1", ratio=0.2).documents == 3
    assert result.score("lead", metric="rouge1", sentences=3).documents == 1
    assert "3 more with no summary" in str(result)


@pytest.mark.parametrize("length", [{"ratio": 0.3}, {"sentences": 2}, {"chars": 150}])
@pytest.mark.parametrize("name", ["dbs", "lead"])
def test_scores_are_those_of_the_summaries_that_users_get(name, length):
    records = corpus(12, anywhere)
    documents = [bassui.Document.from_paragraphs(record["paragraphs"]) for record in records]
    options = {"frequencies": bassui.DocumentFrequencies.count(documents)} if name == "dbs" else {}
    expected = [
        corrected_f1(
            bassui.summarize(one, name, **length, **options).picks, set(record["judges"][0])
        )
        for one, record in zip(documents, records, strict=True)
    ]
    result = bassui.evaluate(records, name, **length)
    assert result.score(name).mean == pytest.approx(np.mean(expected))


def test_every_kind_of_method_takes_part(tmp_path):
    records = corpus(20, ending)
    model = bassui.DT.fit(corpus(20, ending, start=100), threshold=2)
    model.save(tmp_path / "model.json")
    unpruned = partial(bassui.DT.fit, pruning="none")
    methods = [
        "all",
        "dt",
        bassui.DBS(restarts=3),
        bassui.Lead(),
        tmp_path / "model.json",
        unpruned,
    ]
    result = bassui.evaluate(records, methods, threshold=2)
    saved = str(tmp_path / "model.json")
    assert sorted(result.setup.methods) == sorted([*METHODS, "random", "dbs-2", saved, "trained"])
    assert {score.method for score in result.scores} == set(result.setup.methods)
    for learner in ("dt", "adtree", saved, "trained"):
        assert result.score(learner).mean == 1
    assert result.score("lead").mean == 0
    assert [note for note in result.notes if "trained beforehand" in note] == result.notes != []
    assert bassui.evaluate(records, {"mine": model}, threshold=2).score("mine").mean == 1


def test_options_reach_the_methods_that_have_them():
    records = corpus(12, anywhere)
    printed = {"distortion": "paper", "stop": "mdl", "candidates": "all"}
    result = bassui.evaluate(
        records, ["dbs", "dbs-paper", "dt"], ratio=0.5, pruning="c45", **printed
    )
    assert result.score("dbs").mean == result.score("dbs-paper").mean
    assert result.score("dbs").mean != bassui.evaluate(records, "dbs", ratio=0.5).score("dbs").mean


def test_a_tree_learns_from_reference_summaries():
    records = corpus(20, lambda *_: None)
    for record in records:
        record["summary"] = record["paragraphs"][0][-1]
    assert bassui.evaluate(records, "dt", sentences=1).score("dt", metric="rougeL").mean == 1


def test_each_text_is_tokenized_once_by_a_segmenter(monkeypatch):
    scanned, scan = Counter(), words.scan_sentences

    def counting(sentences, by_mecab):
        scanned[(*sentences, by_mecab)] += 1
        return scan(sentences, by_mecab)

    monkeypatch.setattr(words, "scan_sentences", counting)
    records = [record | {"summary": f"w1 w{n}"} for n, record in enumerate(corpus(12, opening))]
    bassui.evaluate(records, "all", threshold=[1, 2], ratio=[0.1, 0.3])
    assert list(scanned.values()) == [1] * 36  # each text by both segmenters, and its summary


@pytest.mark.parametrize("copies", [1, 3])
def test_random_labels_score_no_better_than_chance(copies):
    # Each document has a length of its own, so a tree that had seen it could recall its labels.
    records = corpus(150, anywhere) * copies
    methods = {
        "held out": partial(bassui.DT.fit, pruning="none"),
        "leaked": bassui.DT.fit(records * 4, pruning="none"),
    }
    result = bassui.evaluate(records, methods, ratio=0.3)
    assert result.score("held out").mean == pytest.approx(0.3, abs=0.05)
    assert result.score("random").mean == pytest.approx(0.3, abs=0.05)
    assert result.score("leaked").mean > 0.42


def test_no_model_sees_the_document_that_it_summarizes():
    class Witness(bassui.Lead):
        def score(self, analysis):
            witnessed.append(any(analysis.features is seen for seen in self.seen))
            return super().score(analysis)

    def fit(examples, threshold):
        model = Witness()
        object.__setattr__(model, "seen", [example.features for example in examples])
        sizes.append(len(examples))
        return model

    witnessed, sizes = [], []
    bassui.evaluate(corpus(30, opening), fit)
    assert witnessed == [False] * 30
    assert sizes == [27] * 10


def test_folds_spread_each_genre_and_follow_the_seed():
    cases = as_cases(corpus(23, opening, genre="a") + corpus(7, opening, start=50, genre="b"))
    folds = assign_folds(cases, 10, seed=0)
    assert set(Counter(folds).values()) == {3}
    assert set(Counter(folds[:23]).values()) == {2, 3}
    assert len(set(folds[23:])) == 7
    assert folds == assign_folds(cases, 10, seed=0) != assign_folds(cases, 10, seed=1)


def test_intervals_agree_with_scipys_paired_bootstrap():
    records = corpus(80, anywhere)
    own = [bassui.evaluate([one], "dbs", ratio=0.3).score("dbs").difference for one in records]
    expected = stats.bootstrap(
        [own], np.mean, method="percentile", random_state=0
    ).confidence_interval
    score = bassui.evaluate(records, "dbs", ratio=0.3, frequencies="bundled").score("dbs")
    assert score.difference == pytest.approx(np.mean(own))
    assert score.interval == pytest.approx(tuple(expected), abs=0.01)


@pytest.mark.parametrize(("n_picks", "n_positives", "n_asked"), [(1, 3, 1), (4, 2, 4), (2, 5, 4)])
def test_chance_is_the_mean_over_every_summary(n_picks, n_positives, n_asked):
    summaries = combinations(range(8), n_picks)
    expected = np.mean([corrected_f1(one, set(range(n_positives)), n_asked) for one in summaries])
    assert chance_f1(n_picks, n_positives, 8, n_asked) == pytest.approx(expected)


def test_results_follow_the_seed_and_survive_pickle_and_json():
    records = corpus(12, anywhere, genre="\ud800")
    result = bassui.evaluate(records, "dt")
    assert pickle.loads(pickle.dumps(result)) == result == bassui.evaluate(records, "dt")
    assert result.score("random") != bassui.evaluate(records, "dt", seed=1).score("random")
    data = json.loads(result.to_json())
    assert data == json.loads(json.dumps(result.to_dict()))
    assert data["scores"][-1]["genre"] == "\ud800"


def test_fewer_documents_than_folds_are_each_left_out_in_turn():
    result = bassui.evaluate(corpus(3, ending), "dt", threshold=2)
    assert result.score("dt").mean == 1
    assert result.score("dt").interval is None
    assert result.setup.frequencies == "bundled"


def test_a_method_that_cannot_run_is_left_out_with_the_reason():
    result = bassui.evaluate(corpus(1, opening), ["dt", "dbs"])
    assert {score.method for score in result.scores} == {"random", "lead", "dbs"}
    assert "dt is left out at K = 1: cross-validation needs two documents" in str(result)

    long = document(1, opening, n_sentences=2001)
    (note,) = bassui.evaluate([long], "dbs-paper").notes
    assert "d1" in note
    assert "2,000 sentences" in note


def test_a_threshold_that_nobody_reaches():
    result = bassui.evaluate(corpus(3, opening), threshold=[1, 4])
    assert {score.threshold for score in result.scores} == {1}
    assert "no sentence reaches K = 4" in result.notes[0]
    with pytest.raises(bassui.InputError, match=r"K = 4 .*highest total is 3.*lower the threshold"):
        bassui.evaluate(corpus(3, opening), threshold=4)


@pytest.mark.parametrize(
    ("records", "arguments", "message"),
    [
        ([], {}, "no record"),
        ({"text": "文。"}, {}, "many texts"),
        (["文。"], {}, "text 0.*judges"),
        ([{"text": "文。"}], {}, "text 0.*judges, votes or a summary"),
        ([{"text": "文。", "summary": "…"}], {}, "judges, votes or a summary"),
        ([{"text": " ", "summary": "文"}], {}, "no sentence"),
        ([{"id": "x", "text": "文。", "judges": [[1]]}], {}, "'x'.*chose sentence 1"),
        ([{"text": "文。", "judges": [[]]}], {}, "check the judges"),
        ("no-such-file.jsonl", {}, "no-such-file"),
        (None, {"methods": "lexrank"}, "method must be one of"),
        (None, {"methods": [7]}, "a method must be"),
        (None, {"methods": "missing.json"}, "cannot read the model"),
        (None, {"methods": "dt", "pruning": "hard"}, "pruning must be"),
        (None, {"ratios": 0.1}, "has the option 'ratios'"),
        (None, {"ratio": [0.1, 20]}, "ratio must be"),
        (None, {"threshold": 0}, "threshold must be"),
        (None, {"threshold": []}, "at least one threshold"),
        (None, {"folds": 1}, "folds must be"),
        (None, {"seed": -1}, "seed must be"),
        (None, {"frequencies": "input"}, "at least 10 documents"),
        (None, {"frequencies": 3}, "frequencies must be"),
    ],
)
def test_mistakes_are_explained(records, arguments, message):
    with pytest.raises(bassui.BassuiError, match=message):
        bassui.evaluate(corpus(3, opening) if records is None else records, **arguments)


def test_the_table_keeps_columns_aligned_and_control_characters_out():
    records = corpus(5, opening, genre="社説") + corpus(5, opening, start=5, genre="a\x1b[2J")
    text = str(bassui.evaluate(records, "lead", threshold=2))
    assert "\x1b" not in text
    rows = {line.split()[0]: line for line in text.splitlines() if line}
    assert rows["社説"].index("1.000") + 2 == rows["a\\x1b[2J"].index("1.000")
    assert rows["random"].endswith(" -")


def test_news_scores_match_an_independent_prototype(shared):
    result = bassui.evaluate(shared / "data" / "abstracts.jsonl.gz", "dbs")
    found = [result.score(name, metric="rouge2").mean for name in ("random", "dbs", "lead")]
    assert found == pytest.approx([0.155, 0.17, 0.24], abs=0.01)
