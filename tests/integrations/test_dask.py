import os
from collections import Counter

import dask.bag as db
import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import bassui
from bassui import DocumentFrequencies, InputError, OptionError
from bassui.integrations.dask import count_frequencies, summarize, summarize_together
from support import EXAMPLES, generate_articles

TEXTS = generate_articles(90)
TABLE = DocumentFrequencies.count(TEXTS)


@pytest.fixture(scope="module", autouse=True)
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize("partitions", [1, 30])
def test_a_bag_gives_what_one_machine_gives(partitions):
    bag = db.from_sequence(TEXTS, npartitions=partitions)
    counted = count_frequencies(bag, split_every=3)
    assert counted.compute().to_bytes() == TABLE.to_bytes()
    expected = list(bassui.summarize_many(TEXTS, "dbs", frequencies=TABLE, ratio=0.3, workers=1))
    for table in (counted, TABLE):
        assert summarize(bag, "dbs", frequencies=table, ratio=0.3).compute() == expected


def test_records_empty_partitions_and_a_trained_model():
    records = [{"id": i, "title": text[:9], "text": text} for i, text in enumerate(TEXTS)]
    bag = db.from_sequence(records, npartitions=9).filter(lambda record: record["id"] >= 65)
    assert count_frequencies(bag).compute() == DocumentFrequencies.count(TEXTS[65:])
    assert count_frequencies(bag.filter(lambda _: False)).compute().n_documents == 0
    for method in ("mmr", bassui.DT.fit(bassui.read(EXAMPLES / "votes.jsonl"))):
        assert summarize(bag, method).compute() == list(bassui.summarize_many(records[65:], method))


def test_a_column_keeps_its_index_and_gaps():
    cells = [*TEXTS[:40], *[None] * 30, *TEXTS[40:]]
    frame = pd.DataFrame({"text": pd.array(cells, "string[pyarrow]")}, index=range(500, 620))
    spread = dd.from_pandas(frame, npartitions=8)
    counted = count_frequencies(spread["text"])
    assert counted.compute() == TABLE
    expected = bassui.summarize_column(frame["text"], frequencies=TABLE, chars=150)
    for table in (counted, TABLE):
        summaries = summarize(spread["text"], frequencies=table, chars=150)
        result = spread.assign(summary=summaries).compute()["summary"]
        pd.testing.assert_series_equal(result, expected.rename("summary"))


@pytest.mark.parametrize("as_column", [False, True])
def test_a_table_is_not_sent_with_each_partition(tmp_path, as_column):
    log = tmp_path / "arrivals"

    def arrive():
        with log.open("a") as file:
            print(os.getpid(), file=file)
        return Watched.count(["雨が降る。", "風が吹く。"])

    class Watched(DocumentFrequencies):
        @classmethod
        def count(cls, texts):
            table = DocumentFrequencies.count(texts)
            table.__class__ = cls
            return table

        def __reduce__(self):
            return arrive, ()

    texts = db.from_sequence(TEXTS, npartitions=45)
    if as_column:
        texts = dd.from_pandas(pd.Series(TEXTS), npartitions=45)
    assert len(summarize(texts, frequencies=arrive()).compute()) == len(TEXTS)
    arrivals = Counter(log.read_text().split())
    del arrivals[str(os.getpid())]  # the client and the scheduler
    assert set(arrivals.values()) == {1}


def test_each_group_gives_what_one_machine_gives():
    frame = pd.read_json(EXAMPLES / "answers.jsonl", lines=True)
    frame.loc[3, "text"] = None
    groups = dd.from_pandas(frame, npartitions=9).groupby("group")["text"]
    expected = frame.groupby("group")["text"].agg(bassui.summarize_together, chars=60).map(str)
    assert summarize_together(groups, chars=60).compute().to_dict() == expected.to_dict()
    with pytest.raises(OptionError, match="ratio"):
        summarize_together(groups, ratio=7)
    with pytest.raises(InputError, match="groupby"):
        summarize_together(db.from_sequence(TEXTS))


def test_texts_are_summarized_by_section():
    text = "# 報告\n\n## 予算\n\n額を増やす。来月決める。\n\n## 人事\n\n二人を採る。春に入る。\n"
    expected = bassui.summarize(text, sentences=1, by_section=True)
    assert len(expected) == 2
    bag, column = db.from_sequence([text]), dd.from_pandas(pd.Series([text]), npartitions=1)
    for texts in (bag, column):
        (summary,) = summarize(texts, sentences=1, by_section=True).compute()
        assert str(summary) == str(expected)


def test_mistakes_are_named_before_anything_is_computed():
    bag = db.from_sequence(TEXTS)
    with pytest.raises(OptionError, match="ratio"):
        summarize(bag, ratio=7)
    with pytest.raises(OptionError, match="frequencies"):
        summarize(bag, "lead", frequencies=count_frequencies(bag))
    for function in (summarize, count_frequencies):
        with pytest.raises(InputError, match=r'df\["text"\]'):
            function(dd.from_pandas(pd.DataFrame({"text": TEXTS})))
        with pytest.raises(InputError, match="summarize_many"):
            function(TEXTS)


def test_a_bad_record_is_named_by_its_id():
    with pytest.raises(InputError, match="id 'b'"):
        summarize(db.from_sequence([{"text": "文。"}, {"id": "b"}])).compute()


def test_a_bad_cell_may_become_a_missing_one():
    column = dd.from_pandas(pd.Series(["雨だ。", "長い。" * 9]), npartitions=2)
    found = summarize(column, max_chars=9, errors="coerce").compute()
    assert (found[0], found.isna().tolist()) == ("雨だ。", [False, True])
    with pytest.raises(OptionError, match="for a column"):
        summarize(db.from_sequence(TEXTS), errors="coerce")
