"""Text that crashes or stalls other tools, through the real command, with every method."""

import gzip
import json

import pytest

import bassui
from bassui.methods.registry import METHODS, method_class
from support import EXAMPLES, bassui_command, json_lines

ODD = "犬\0\ud800a\udc80"
TRAPS = [
    ODD,
    "a1" * 150_000,
    " " * 100_000,
    "ア" * 100_000,
    "終わらない文" * 60_000,
    "\u0316\u0301" * 50_000,
]
SENTENCES = [
    *(
        [
            "前の文はここで静かに終わっている。",
            f"犬{trap}猫。",
            "後の文は次の日の朝のことを伝える。",
        ]
        for trap in TRAPS
    ),
    *(
        ["It began in the early morning.", f"A{trap}z ran.", "The story ended late at night."]
        for trap in (*TRAPS[1:3], TRAPS[-1])
    ),
]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def traps(tmp_path_factory):
    records = [{"id": ODD, "title": texts[1], "text": " ".join(texts)} for texts in SENTENCES]
    return write(tmp_path_factory.mktemp("traps") / "traps.jsonl", records)


@pytest.mark.parametrize("length", ["--sentences=2", "--ratio=1", "--chars=100"])
@pytest.mark.parametrize("name", METHODS)
def test_every_method_and_length(traps, tmp_path, name, length):
    options = ["--method", name, *["--query", "猫\udc80"] * (name == "mmr")]
    if hasattr(kind := method_class(name), "fit"):
        kind.fit(bassui.read(EXAMPLES / "votes.jsonl")).save(tmp_path / "model.json")
        options = ["--model", tmp_path / "model.json"]
    result = bassui_command("summarize", traps, *options, length, "--workers", 1)
    assert result.returncode == 0
    assert all("no sentence matches" in note for note in result.stderr.splitlines())
    for line, texts in zip(json_lines(result.stdout), SENTENCES, strict=True):
        chosen = [sentence["text"] for sentence in line["sentences"]]
        assert line["id"] == ODD
        if length == "--sentences=2":
            assert len(set(chosen) & set(texts)) == len(chosen) == 2
        else:
            assert chosen == [text for text in texts if length == "--ratio=1" or len(text) < 100]


def test_a_df_table_holds_the_words_after_each_trap(traps, tmp_path):
    assert bassui_command("df", traps, "-o", tmp_path / "table").returncode == 0
    table = bassui.DocumentFrequencies.load(tmp_path / "table")
    assert (table.n_documents, table["後"], table["ended"]) == (len(SENTENCES), len(TRAPS), 3)


@pytest.mark.parametrize(
    "arguments",
    [
        *(["summarize", "--format", name] for name in ("text", "csv", "html")),
        *(["split", "--format", name] for name in ("text", "jsonl")),
        *(["evaluate", "--method", "all", "--format", name] for name in ("text", "json")),
        ["train", "-o", "model.json"],
        ["experiment", "-o", "study"],
    ],
    ids=" ".join,
)
def test_nuls_and_lone_surrogates_in_every_field(arguments, tmp_path):
    record = dict.fromkeys(("id", "title", "genre", "summary"), ODD)
    record |= {"text": f"{ODD}が来た。猫だ。雨が降る。", "judges": [[0], [0, 2]]}
    result = bassui_command(*arguments, write(tmp_path / "in.jsonl", [record] * 12), cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    written = [path.read_bytes() for path in tmp_path.rglob("*.*") if path.name != "in.jsonl"]
    assert b"".join([result.stdout, *written]).decode("utf-8")


def test_the_record_after_a_huge_line_is_summarized(tmp_path):
    parts = [b'{"text": "', *[b"a" * 2**20] * 100, '"}\n{"text": "次の記事。"}\n'.encode()]
    packed = {part: gzip.compress(part) for part in set(parts)}
    (tmp_path / "in.jsonl.gz").write_bytes(b"".join(map(packed.get, parts)))
    result = bassui_command("summarize", tmp_path / "in.jsonl.gz")
    huge, following = json_lines(result.stdout)
    assert (result.returncode, following["summary"]) == (1, "次の記事。")
    assert "line 1: past the limit" in huge["error"]
