import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import bassui
from bassui import InputError, LimitError
from support import generate_articles

A, B = generate_articles(2)
OF_A, OF_B = (str(bassui.summarize(text, sentences=2)) for text in (A, B))


def strings(texts, **options):
    return list(map(str, bassui.summarize_many(texts, sentences=2, **options)))


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, pd.NaT])
def test_every_kind_of_missing_cell_gives_an_empty_summary(missing):
    column = pd.Series([A, missing, B], index=[2, 1, 0], dtype=object)
    assert strings(column) == [OF_A, "", OF_B]


@pytest.mark.parametrize(
    ("dtype", "result_dtype"),
    [
        *[(dtype, dtype) for dtype in (object, "string", pd.ArrowDtype(pa.string()))],
        (None, None),
        ("category", "string"),
    ],
)
def test_a_pandas_column_keeps_its_index_name_and_gaps(dtype, result_dtype):
    index = pd.MultiIndex.from_tuples([("b", 1), ("a", 1), ("a", 1), ("a", 0)])
    column = pd.Series([A, None, "", B], index=index, dtype=dtype, name="本文")
    expected = pd.Series([OF_A, None, "", OF_B], index=index, dtype=result_dtype, name="本文")
    pd.testing.assert_series_equal(bassui.summarize_column(column, sentences=2), expected)


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_a_polars_column_keeps_its_name_and_gaps(dtype):
    column = pl.Series("本文", [A, None, "", B], dtype=dtype)
    assert strings(column) == [OF_A, "", "", OF_B]
    result = bassui.summarize_column(column, sentences=2)
    assert (result.name, result.dtype) == ("本文", pl.String)
    assert result.to_list() == [OF_A, None, "", OF_B]


def test_it_works_inside_a_lazy_polars_query():
    summary = pl.col("text").map_batches(bassui.summarize_column, return_dtype=pl.String)
    result = pl.LazyFrame({"text": [A, None]}).select(summary).collect()
    assert result["text"].to_list() == [str(bassui.summarize(A)), None]


@pytest.mark.parametrize("size", [0, 2])
def test_a_column_with_no_text_at_all(size):
    assert bassui.summarize_column(pd.Series([np.nan] * size)).isna().tolist() == [True] * size
    assert bassui.summarize_column(pl.Series([None] * size)).to_list() == [None] * size


@pytest.mark.parametrize("series", [pd.Series, pl.Series])
def test_rows_stay_aligned_across_workers(series):
    cells = [A, None, B] * 300
    assert strings(series(cells), workers=2) == [OF_A, "", OF_B] * 300


@pytest.mark.parametrize("texts", [[A, None], [A, np.nan], pd.Series([A, b"x"])])
def test_what_is_neither_text_nor_a_missing_cell_is_an_error(texts):
    with pytest.raises(InputError, match="text 1: a text must be a str"):
        strings(texts)


@pytest.mark.parametrize("function", [bassui.summarize_many, bassui.summarize_column])
@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table])
def test_a_whole_table_is_refused(function, table):
    with pytest.raises(InputError, match=r'df\["text"\]'):
        function(table({"text": [A]}))


def test_a_number_is_text_and_a_bad_cell_may_become_a_missing_one():
    column = pd.Series([A, 100, 2.5, 7.0, b"x", "長" * 9999, None], dtype=object)
    result = bassui.summarize_column(column, sentences=2, max_chars=9000, errors="coerce")
    assert result.tolist() == [OF_A, "100", "2.5", "7", None, None, None]
    with pytest.raises(InputError, match="text 4"):
        bassui.summarize_column(column)


def test_a_list_is_no_column():
    with pytest.raises(InputError, match="summarize_many"):
        bassui.summarize_column([A])


def test_dicts_are_read_as_records():
    records = [
        {"id": 1, "text": A, "title": "題", "votes": "not needed here"},
        {"本文": B, "タイトル": np.nan},
        {"paragraphs": [["雨だ。", "風だ"], ["晴れた。"]]},
    ]
    expected = [
        bassui.summarize(A, title="題"),
        bassui.summarize(B),
        bassui.summarize(bassui.Document.from_paragraphs(records[2]["paragraphs"])),
    ]
    assert list(bassui.summarize_many(records * 200, workers=2)) == expected * 200
    struct = pl.DataFrame({"text": [A], "title": ["題"]}).to_struct()
    assert list(bassui.summarize_many(struct)) == expected[:1]


def test_a_bad_dict_is_named_in_its_turn():
    summaries = bassui.summarize_many([{"text": A}, {"id": "b", "body": B}])
    assert next(summaries) == bassui.summarize(A)
    with pytest.raises(InputError, match=r"text 1: id 'b': no field 'text' \(it has: id, body"):
        next(summaries)
    with pytest.raises(LimitError, match=r"text 0: id 'a': "):
        strings([{"id": "a", "text": A}], max_chars=5)
    with pytest.raises(InputError, match="one dict"):
        bassui.summarize_many({"text": A})


@pytest.mark.parametrize(
    ("setup", "absent"),
    [
        ("texts = ['文。', {'text': '文。'}]", {"pandas", "polars"}),
        ("import polars; texts = bassui.summarize_column(polars.Series(['文。']))", {"pandas"}),
        ("import pandas; texts = bassui.summarize_column(pandas.Series(['文。']))", {"polars"}),
    ],
)
def test_no_library_is_imported_but_the_callers(setup, absent):
    code = f"import bassui, sys; {setup}; list(bassui.summarize_many(texts)); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not absent & set(modules)


def test_missing_cells_are_looked_for_once():
    class Counting(pd.Series):
        def isna(self):
            calls.append(self)
            return super().isna()

    calls = []
    result = bassui.summarize_column(Counting([A, None], dtype=object), sentences=2)
    assert (result.to_list(), len(calls)) == ([OF_A, None], 1)
