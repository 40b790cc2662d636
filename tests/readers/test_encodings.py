"""The same text, however it was saved, gives the same records."""

import csv
import gzip
import io
import json

import pytest

from bassui.errors import InputError, OptionError
from bassui.readers.reading import ReadOptions, read, read_batches
from bassui.records.record import Failure

TEXTS = [
    "市は十日、駅前の図書館を来春に建て替えると発表した。工事は二年ほどかかる見込みだ。",
    "表の「能力」欄は、ソフトの性能を示す。予算は約三億円で、申し込みは週末まで受け付ける。",
]
ENCODINGS = ["utf-8", "utf-8-sig", "cp932", "euc-jp", "iso-2022-jp", "utf-16"]


def as_csv(texts):
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows([("id", "text"), *enumerate(texts)])
    return buffer.getvalue()


def as_jsonl(texts):
    return "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)


def as_json(texts):
    return json.dumps([{"text": text} for text in texts], ensure_ascii=False, indent=1)


LAYOUTS = {"jsonl": as_jsonl, "csv": as_csv, "json": as_json}


def records_of(path, **options):
    return [r for batch in read_batches([path], ReadOptions(**options)) for r in batch.records()]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("suffix", [*LAYOUTS, "jsonl.gz", "csv.gz"])
def test_records_in_every_encoding_and_line_end(tmp_path, encoding, line_end, suffix):
    data = LAYOUTS[suffix.removesuffix(".gz")](TEXTS).replace("\n", line_end).encode(encoding)
    path = tmp_path / f"news.{suffix}"
    path.write_bytes(gzip.compress(data) if suffix.endswith(".gz") else data)
    assert [record.text for record in read(path)] == TEXTS


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_plain_text_is_the_decoded_file_without_its_bom(tmp_path, encoding):
    text = "\r\n".join(TEXTS)
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert [record.text for record in read(path)] == [text]
    assert [record.text for record in read(path, encoding=encoding.removesuffix("-sig"))] == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "iso-2022-jp", "utf-16"])
@pytest.mark.parametrize("suffix", LAYOUTS)
def test_characters_and_line_ends_across_chunks(tmp_path, encoding, suffix):
    texts = [TEXTS[i % 2] * (1 + i % 7) + str(i) for i in range(2500)]
    (path := tmp_path / f"a.{suffix}").write_bytes(
        LAYOUTS[suffix](texts).replace("\n", "\r\n").encode(encoding)
    )
    records = list(read(path))
    assert [record.text for record in records] == texts
    assert records[-1].place.endswith(" 2501" if suffix == "csv" else " 2500")


def test_a_crlf_cut_by_a_chunk_is_one_line_end(tmp_path):
    first = '{"text": "' + "a" * (256 * 1024 - 13) + '"}\r\n'
    assert first.index("\r") == 256 * 1024 - 1
    (path := tmp_path / "a.jsonl").write_bytes(f'{first}{{"text": "b"}}\r\n'.encode())
    assert [record.place for record in read(path)] == [f"{path} line 1", f"{path} line 2"]


def test_windows_only_characters(tmp_path):
    text = TEXTS[0] + "①髙橋さん～㈱の話。"
    (path := tmp_path / "a.txt").write_bytes(text.encode("cp932"))
    assert next(read(path)).text == text


@pytest.mark.parametrize("suffix", LAYOUTS)
@pytest.mark.parametrize(
    ("encoding", "named", "bad"),
    [("utf-8", None, b"\xff"), ("cp932", "cp932", b"\x81 "), ("utf-16-le", "utf-16le", b"\0\xd8")],
)
def test_bad_bytes_cost_only_their_record(tmp_path, suffix, encoding, named, bad):
    data = LAYOUTS[suffix]([TEXTS[0], "前@後", TEXTS[1]]).encode(encoding)
    (path := tmp_path / f"a.{suffix}").write_bytes(data.replace("@".encode(encoding), bad))
    first, second, third = records_of(path, encoding=named)
    assert [first.text, third.text] == TEXTS
    assert isinstance(second, Failure)
    assert "--encoding" in second.error


def test_bad_bytes_in_plain_text_are_never_replaced(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("\n".join(TEXTS).encode()[:-1])
    with pytest.raises(InputError, match=r"a\.txt line 2: .*--encoding"):
        list(read(path))


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(99), b"%PDF-1.4\n1 0 obj"]
)
def test_what_is_not_text_is_refused(tmp_path, data):
    (path := tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match="text"):
        list(read(path))


@pytest.mark.parametrize("start", ["BM", "MZ", "ID3", "RIFF", "\0\0\0", "\x1b[1m"])
def test_text_that_starts_like_a_binary_file(tmp_path, start):
    (path := tmp_path / "a.txt").write_bytes((start + TEXTS[0]).encode())
    assert next(read(path)).text == start + TEXTS[0]


@pytest.mark.parametrize("name", ["klingon", "zip", "rot13", ""])
def test_unknown_encoding(name):
    with pytest.raises(OptionError, match="unknown encoding"):
        ReadOptions(encoding=name)


@pytest.mark.parametrize("suffix", LAYOUTS)
@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
@pytest.mark.parametrize("copies", [1, 3000])
def test_damage_that_hides_the_encoding_is_one_error(tmp_path, suffix, encoding, copies):
    data = LAYOUTS[suffix](["前@後", *TEXTS * copies]).encode(encoding)
    (path := tmp_path / f"a.{suffix}").write_bytes(data.replace(b"@", b"\x81 "))
    with pytest.raises(InputError, match=r"damaged.*--encoding") as caught:
        records_of(path)
    assert "utf-8" not in str(caught.value).removeprefix(str(path))
    bad, *good = records_of(path, encoding=encoding)
    assert isinstance(bad, Failure)
    assert [record.text for record in good] == TEXTS * copies


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("I’ve tried twice to cancel. It’s still there.", "cp1252"),
        ("Price: £5\xa0\xa0\xa0\xa0\xa0\xa0at the café", "cp1252"),
        ("市政府宣布明年重建图书馆。", "gbk"),
        ("市政府宣布明年重建圖書館。", "big5"),
        ("시는 도서관을 다시 짓는다고 발표했다.", "cp949"),
        ("안녕하세요 여러분", "cp949"),
        ("감사합니다.", "cp949"),
        ("这个产品质量很好。", "gbk"),
        *[(words, "euc_jp") for words in ("返品希望", "在庫確認", "会議室予約変更")],
        ("ｱｲｳ は半角です。", "iso2022_jp_ext"),
        ('例は <meta charset="euc-jp"> のように書く。', "cp932"),
        ('例は <meta charset="euc-jp"> のように書く。', "utf-8"),
        ("化けた\ufffd\ufffd\ufffd", "utf-8"),
        pytest.param("plain\n" * 50_000 + TEXTS[0], "cp932", id="ASCII for a whole chunk"),
    ],
)
def test_what_is_detected(tmp_path, text, encoding):
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert next(read(path)).text == text


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize(
    ("encoding", "start"),
    [
        ("shift_jis", b"\x87\x40\xfb\xfc"),
        ("euc-jp", b"\xad\xa1\xfc\xe2"),
        ("iso-2022-jp", b"\x1b$B-!|b"),
    ],
)
def test_the_kanji_of_nec_and_ibm(tmp_path, encoding, start, is_named):
    rest = ("橋さんの話。" + TEXTS[0]).encode(encoding).removeprefix(b"\x1b$B")
    (path := tmp_path / "a.txt").write_bytes(start + rest)
    (record,) = read(path, encoding=encoding if is_named else None)
    assert record.text == "①髙橋さんの話。" + TEXTS[0]


@pytest.mark.parametrize(
    "data",
    [
        *(TEXTS[0].encode(encoding)[:-1] for encoding in ("cp932", "euc-jp", "utf-16")),
        *(text.encode("utf-16-le") for text in (TEXTS[0], "No mark.")),
        "Город перестроит библиотеку.".encode("cp1251"),
    ],
)
def test_what_cannot_be_told_is_never_garbled(tmp_path, data):
    (path := tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match="--encoding"):
        list(read(path))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Biblioteka będzie zamknięta, powiedział właściciel budynku.", "cp1250"),
        ("Kütüphane önümüzdeki ay kapalı olacak, çalışmalar iki yıl sürecek.", "cp1254"),
        ("La bibliothèque fermera à la fin de l’été, annonce la mairie.", "cp1252"),
        ("A biblioteca não abrirá amanhã, e a direção já sabe.", "cp1252"),
    ],
)
def test_latin_code_pages_are_told_apart(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert [record.text for record in read(tmp_path / "a.txt")] == [text]
