"""Input that arrives through a pipe, a little at a time."""

import io
import json
import os
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from bassui.readers.byte_reader import ByteReader
from bassui.readers.reading import read
from support import COMMAND

# Each piece completes one record, and may begin the next.
FEEDS = {
    "jsonl": ['{"text": "一。", "c": [{"text": "他。"}]}\n{"te', 'xt": "二。"}\n\n', '"三。"\n'],
    "json": ['[\n {"text": "一。"}', ',\n {"text": "二。"}, {"te', 'xt": "三。"}]'],
    "csv": ['id,text\r\n1,一。\r\n2,"\r\n', '二。"\r\n\r\n', "3,三。\r\n"],
}


@pytest.fixture
def split():
    command = [*COMMAND, "split", "--workers", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        (watchdog := threading.Timer(60, process.kill)).start()
        yield process
        watchdog.cancel()


def send(process, text):
    process.stdin.write(text.encode())
    process.stdin.flush()


@pytest.mark.parametrize("format", FEEDS)
def test_each_record_is_answered_before_the_next_comes(split, format):
    for piece, expected in zip(FEEDS[format], ["一。", "二。", "三。"], strict=True):
        send(split, piece)
        assert json.loads(split.stdout.readline())["sentences"][0]["text"] == expected


def test_what_the_workers_hold_is_answered_too(split):
    line = json.dumps({"text": "文。", "other": "x" * 4000}) + "\n"
    threading.Thread(target=send, args=[split, line * 1000 + '{"te']).start()
    assert [json.loads(split.stdout.readline())["id"] for _ in range(1000)][-1] == "stdin:1000"


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("<!doctype html>\n<p>一つ目の文。</p>", "utf-8"),
        ('{"items": [{"text": "一つ目の文。"}]}\n', "utf-8-sig"),
        ("id,text\r\n1,一つ目の文。\r\n", "cp932"),
        ("id,text\r\n1,一つ目の文。\r\n", "utf-16"),
    ],
)
def test_a_slow_pipe_is_read_like_a_file(content, encoding):
    def trickle():
        with open(writing, "wb", 0) as file:  # noqa: PTH123
            for start in range(0, len(data), 5):
                file.write(data[start : start + 5])
                time.sleep(0.02)

    data, (reading, writing) = content.encode(encoding), os.pipe()
    threading.Thread(target=trickle).start()
    with open(reading, "rb") as file:  # noqa: PTH123
        assert [record.text for record in read(file)] == ["一つ目の文。"]


def test_windows_peeks_at_the_pipe(monkeypatch):
    pieces = [b"one", b"two"]
    pipe = SimpleNamespace(read=lambda size: pieces.pop(0), fileno=lambda: 3)
    peek = SimpleNamespace(PeekNamedPipe=lambda handle: (len(pieces), 0))
    monkeypatch.setitem(sys.modules, "_winapi", peek)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setattr(sys, "platform", "win32")
    reader = ByteReader(pipe, is_pipe=True)
    assert (reader.read(100), reader.is_quiet) == (b"onetwo", True)
    assert ByteReader(io.BytesIO(b"whole"), is_pipe=True).read(100) == b"whole"
