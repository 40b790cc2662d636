"""A run that is cut short ends promptly, says why, and leaves nothing behind."""

import os
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from support import COMMAND, bassui_command, generate_articles, linux_only, posix_only, write_jsonl

pytestmark = posix_only

OLDER = b"an older result\n"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_jsonl(tmp_path_factory.mktemp("corpus") / "in.jsonl", generate_articles(400) * 25)


@pytest.fixture
def folder(tmp_path):
    """Holds the output and the temporary files, and must end as it began."""
    (tmp_path / "out.jsonl").write_bytes(OLDER)
    yield tmp_path
    assert [path.name for path in tmp_path.iterdir()] == ["out.jsonl"]
    assert (tmp_path / "out.jsonl").read_bytes() == OLDER


def start(corpus, folder, *options, **streams):
    process = subprocess.Popen(
        [*COMMAND, "summarize", *[corpus] * 8, "--method", "dbs", "--workers", "3", *options],
        **{"stderr": subprocess.PIPE, **streams},
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder), "TERM": "xterm"},
        start_new_session=True,
    )
    process.folder = str(folder)
    return process


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def family_of(process):
    """The live processes of the run, found by their environment so that orphans count too."""
    members = []
    for member in psutil.process_iter():
        with suppress(psutil.Error):
            if member.environ().get("TMPDIR") == process.folder:
                members.append(member)
    return members


def workers_of(process):
    workers = [member for member in family_of(process) if member.pid != process.pid]
    return workers if len(workers) == 2 else None


def finish(process):
    _, messages = process.communicate(timeout=60)
    wait_for(lambda: not family_of(process))
    return process.returncode, messages.decode()


@pytest.mark.parametrize("delay", [0, 0.6], ids=["starting", "working"])
@pytest.mark.parametrize("df", ["bundled", "input"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt(corpus, folder, df, delay, number):
    process = start(corpus, folder, "--df", df, "-o", "out.jsonl")
    wait_for(lambda: workers_of(process))
    time.sleep(delay)
    os.killpg(process.pid, number)
    assert finish(process) == (128 + number, "bassui: interrupted\n")


@pytest.mark.parametrize("df", ["bundled", "input"])
def test_a_killed_worker(corpus, folder, df):
    process = start(corpus, folder, "--df", df, "-o", "out.jsonl")
    worker, _ = wait_for(lambda: workers_of(process))
    time.sleep(0.5)
    worker.kill()
    status, messages = finish(process)
    assert (status, messages.count("\n")) == (2, 1)
    assert "a worker process was killed" in messages


def test_workers_do_not_outlive_a_killed_parent(corpus, folder):
    process = start(corpus, folder, stdout=subprocess.PIPE)
    process.stdout.readline()
    process.kill()
    assert finish(process)[0] == -signal.SIGKILL


def test_a_closed_pipe(corpus, folder):
    process = start(corpus, folder, stdout=subprocess.PIPE)
    assert process.stdout.readline().startswith(b'{"id":0,')
    process.stdout.close()
    assert finish(process) == (141, "")


@pytest.mark.parametrize(("df", "message"), [("bundled", "cannot write"), ("input", "TMPDIR")])
def test_no_room_for_a_file(corpus, folder, df, message):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    process = start(corpus, folder, "--df", df, "-o", "out.jsonl", preexec_fn=limit)
    status, messages = finish(process)
    assert (status, messages.count("\n")) == (2, 1)
    assert message in messages


@linux_only
def test_a_full_disk_behind_standard_output():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        result = bassui_command("summarize", input="短い文。".encode(), stdout=full)
    assert result.returncode == 2
    assert result.stderr == "bassui: cannot write the output: No space left on device\n"


def test_a_terminal_shows_progress(corpus, folder):
    screen, terminal = os.openpty()
    process = start(corpus, folder, "-o", os.devnull, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as stream:  # noqa: PTH123
        while chunk := stream.read(4096):
            shown += chunk
    assert process.wait() == 0
    assert b"Summarizing" in shown
    assert b"%" in shown
