"""Terminals, closed and full streams, tight memory, and Windows by way of mocks."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bassui import cli
from bassui.cli.inputs import Inputs
from bassui.errors import OptionError
from bassui.readers.options import ReadOptions
from bassui.writers.output import open_output
from support import COMMAND, EXAMPLES, bassui_command, json_lines, linux_only

BUS = EXAMPLES / "articles/bus.txt"


def in_shell(redirection, *arguments, before=""):
    command = ["sh", "-c", f'{before} exec "$@" {redirection}', "-", *COMMAND, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in result.stderr
    return result


def test_a_json_file_is_json(tmp_path):
    (tmp_path / "empty.jsonl").touch()
    for command in ("summarize", "split"):
        for source in (EXAMPLES / "votes.jsonl", tmp_path / "empty.jsonl", BUS):
            bassui_command(command, source, "-o", tmp_path / "out.json")
            lines = json_lines(bassui_command(command, source, "--format", "jsonl").stdout)
            loaded = json.loads((tmp_path / "out.json").read_bytes())
            assert loaded == (lines[0] if source == BUS else lines)


@linux_only
@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "html"])
def test_a_terminal_gets_no_control_characters_but_a_pipe_does(tmp_path, format):
    path = tmp_path / "a.jsonl"
    path.write_text(json.dumps({"id": "\x1b]0;x\x07", "text": "赤\x1b[31mと\x9b2J青だ。"}))
    screen, terminal = os.openpty()
    bassui_command("summarize", path, "--format", format, stdout=terminal)
    os.close(terminal)
    shown = ""
    while "青だ。" not in shown:
        shown += os.read(screen, 1 << 16).decode(errors="ignore")
    os.close(screen)
    assert not set(shown) & set("\x1b\x07\x9b")
    assert "\x9b" in bassui_command("summarize", path, "--format", format).stdout.decode()


@linux_only
def test_a_warning_shows_no_control_characters(tmp_path):
    (tmp_path / "a.txt").write_text("雨だ。", encoding="utf-8")
    (tmp_path / ".\x1b[2J.txt").touch()
    warning = bassui_command("summarize", tmp_path).stderr
    assert warning.startswith("bassui: hidden")
    assert warning.endswith(".\\x1b[2J.txt\n")


@linux_only
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&- >&- 2>&-"])
def test_a_useless_standard_error_costs_no_result(tmp_path, redirection):
    (source := tmp_path / "a.jsonl").write_text('""\n' + f'"{"雨だ。" * 500}"\n' * 700, "utf-8")
    output = tmp_path / "out.jsonl"
    options = "--method", "lead", "--seed", 1, "--workers", 2, "-o", output
    result = in_shell(redirection, "summarize", source, *options)
    assert (result.returncode, result.stdout) == (0, "")
    assert len(json_lines(output.read_bytes())) == 701


@linux_only
@pytest.mark.parametrize("command", [["summarize", BUS], ["df", BUS, "-o", "-"]])
def test_a_closed_standard_output_is_named(command):
    result = in_shell(">&-", *command)
    assert result.returncode == 2
    assert "standard output is closed" in result.stderr


@linux_only
@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="ASan reserves terabytes")
def test_too_little_address_space_for_mecab_is_named(tmp_path):
    arguments = "train", EXAMPLES / "votes.jsonl", "-o", tmp_path / "model.json"
    result = in_shell("", *arguments, before="ulimit -v 280000;")
    assert result.returncode == 2
    assert "address space" in result.stderr


def test_a_result_is_kept_when_its_target_is_open_elsewhere(tmp_path, monkeypatch):
    def locked(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(source))

    (path := tmp_path / "out.csv").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(PermissionError) as raised, open_output(str(path)) as file:
        file.write(b"new")
    (kept,) = set(tmp_path.iterdir()) - {path}
    assert (path.read_bytes(), kept.read_bytes(), kept.suffix) == (b"old", b"new", ".csv")
    assert str(kept) in raised.value.strerror
    assert raised.value.filename == str(path)


def test_einval_on_windows_is_a_closed_pipe(monkeypatch):
    class Closed(io.BytesIO):
        def write(self, content):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Closed()))
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(BrokenPipeError), open_output(None) as file:
        file.write(b"x")


def test_files_without_numbers_are_told_apart(tmp_path, monkeypatch):
    def without_number(*arguments, real=os.stat, **options):
        status = real(*arguments, **options)
        return os.stat_result((status[0], 0, *status[2:]))

    (tmp_path / "in/deep/er").mkdir(parents=True)
    for name in ("in/deep/er/a.txt", "out.txt"):
        (tmp_path / name).write_text("雨だ。", "utf-8")
    monkeypatch.setattr(os, "stat", without_number)
    inputs = Inputs((str(tmp_path / "in"),), ReadOptions())
    assert [source.error for source in inputs.sources] == [None]
    inputs.refuse_as_output(tmp_path / "out.txt")
    with pytest.raises(OptionError, match="also an input"):
        inputs.refuse_as_output(tmp_path / "in/deep/er/a.txt")


def test_on_windows_inputs_are_expanded_and_a_query_is_not(tmp_path, monkeypatch):
    from bassui.cli import messages, program

    calls = []
    monkeypatch.setattr(program.program, "main", lambda **options: calls.append(options))
    monkeypatch.setattr(messages, "secure_standard_streams", lambda: None)
    monkeypatch.setattr(cli.gc, "set_threshold", lambda _: None)
    cli.main()
    assert calls[0]["windows_expand_args"] is False

    for name in ("b.txt", "a.txt", "c.md"):
        (tmp_path / name).touch()
    monkeypatch.setattr(sys, "platform", "win32")
    sources = Inputs((str(tmp_path / "*.txt"),), ReadOptions()).sources
    assert [Path(source.name).name for source in sources] == ["a.txt", "b.txt"]
