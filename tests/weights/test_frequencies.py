import gzip
import json
import pickle
from collections import Counter

import pandas
import pytest

import bassui
from bassui import DocumentFrequencies, InputError, LimitError
from bassui.weights import table_file
from bassui.weights.frequencies import BUNDLED_PATH
from bassui.words.words import Words
from support import bassui_command, generate_articles, write_jsonl

TEXTS = generate_articles(40)
TABLE = DocumentFrequencies.count(TEXTS)
VERSION_1 = {
    "format": "bassui-df",
    "version": 1,
    "documents": 3,
    "words": ["犬", "ai"],
    "counts": [3, 1],
}


def saved(tmp_path, content):
    path = tmp_path / "table.df.gz"
    path.write_bytes(gzip.compress(json.dumps(content).encode()))
    return path


def test_counts_each_word_once_a_document():
    documents = [Words.of_document(bassui.split(text)).to_lists() for text in TEXTS]
    expected = Counter(word for lists in documents for word in set().union(*lists))
    assert (dict(TABLE.most_common()), TABLE.n_documents) == (expected, 40)


def test_tables_add_up_in_any_order():
    parts = [DocumentFrequencies.count(TEXTS[start::3]) for start in range(3)]
    assert parts[0] + parts[1] != TABLE
    assert sum(parts) == parts[2] + parts[1] + parts[0] == TABLE
    assert sum(parts).to_bytes() == TABLE.to_bytes()


def test_a_column_counts_its_filled_cells_and_a_frame_is_refused():
    frame = pandas.DataFrame({"text": [None, *TEXTS]})
    assert DocumentFrequencies.count(frame["text"]) == TABLE
    with pytest.raises(InputError, match="whole DataFrame"):
        DocumentFrequencies.count(frame)


def test_saving_and_pickling_keep_everything(tmp_path):
    TABLE.save(tmp_path / "t")
    assert DocumentFrequencies.load(tmp_path / "t") == pickle.loads(pickle.dumps(TABLE)) == TABLE


def test_format_version_1_opens(tmp_path):
    table = DocumentFrequencies.load(saved(tmp_path, VERSION_1))
    assert (table.n_documents, table["犬"], table["ＡＩ"], table["猫"]) == (3, 3, 1, 0)


def test_dropping_single_words_changes_no_summary():
    small = TABLE.without_rare(2)
    assert len(small) < len(TABLE)
    full, pruned = (bassui.DBS(table).summarize(TEXTS[0]) for table in (TABLE, small))
    assert full == pruned


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "words": None}, "upgrade bassui"),
        ({"format": "other"}, "not a df table"),
        ({"counts": [3]}, "one count"),
        ({"words": ["犬", "犬"]}, "each word once"),
        ({"counts": [4, 1]}, "more documents"),
        ({"counts": [0, 1]}, "damaged"),
        ({"documents": 10**30}, "damaged"),
    ],
)
def test_a_damaged_table_is_refused(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        DocumentFrequencies.load(saved(tmp_path, VERSION_1 | change))


@pytest.mark.parametrize("content", [b"", b"text", TABLE.to_bytes()[:-9], pickle.dumps(1)], ids=len)
def test_a_foreign_file_is_refused(tmp_path, content):
    (tmp_path / "t").write_bytes(content)
    with pytest.raises(InputError, match="not a df table"):
        DocumentFrequencies.load(tmp_path / "t")


def test_a_gzip_bomb_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(table_file, "MAX_BYTES", 10_000)
    with pytest.raises(LimitError):
        DocumentFrequencies.load(saved(tmp_path, " " * 20_000))


def test_misuse_is_explained(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        DocumentFrequencies.load(tmp_path / "absent")
    with pytest.raises(InputError, match="put it in a list"):
        DocumentFrequencies.count("一つの文章。")
    with pytest.raises(InputError, match="no documents"):
        bassui.DBS(DocumentFrequencies.count([])).summarize("犬。")


def test_the_command_counts_the_same(tmp_path):
    result = bassui_command("df", write_jsonl(tmp_path / "in.jsonl", TEXTS), "-o", tmp_path / "t")
    assert result.returncode == 0
    assert (tmp_path / "t").read_bytes() == TABLE.to_bytes()


def test_the_bundled_table_is_small_and_travels_by_name():
    assert BUNDLED_PATH.stat().st_size < 1_000_000
    assert (
        pickle.loads(pickle.dumps(DocumentFrequencies.bundled())) is DocumentFrequencies.bundled()
    )


def test_the_bundled_table_is_what_the_documented_command_makes(shared, tmp_path):
    bassui_command("df", shared / "data/articles.jsonl.gz", "--min-count", 2, "-o", tmp_path / "t")
    assert DocumentFrequencies.load(tmp_path / "t") == DocumentFrequencies.bundled()


def test_a_callers_words_with_nuls_and_lone_surrogates_are_saved(tmp_path):
    words = [["犬\ud800", "a\0b", "\udc80", "c" * 256 + "\udc80"]]
    table = DocumentFrequencies.count([bassui.Document.from_paragraphs([["犬。"]], words=words)])
    table.save(tmp_path / "table")
    loaded = DocumentFrequencies.load(tmp_path / "table")
    assert loaded.most_common() == [("a\0b", 1), ("c" * 256, 1), ("犬", 1)]


def test_a_table_iterates_over_its_words():
    assert {word: TABLE[word] for word in TABLE} == dict(TABLE.most_common())
    assert 0 not in TABLE
    with pytest.raises(InputError, match="by word"):
        TABLE[0]


@pytest.mark.parametrize("path", [None, 3, "", "a\0b"])
@pytest.mark.parametrize("use", [DocumentFrequencies.load, TABLE.save, bassui.load])
def test_what_is_no_path_is_refused(use, path):
    with pytest.raises(bassui.OptionError, match="a path must be"):
        use(path)
