"""An output file is complete, or unchanged."""

import gzip
import os
import stat
import threading

import pytest

from bassui.writers.output import open_output
from support import posix_only


def put(path, data=b"new"):
    with open_output(path and str(path)) as stream:
        stream.write(data)


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError, SystemExit])
def test_a_failure_leaves_the_older_file_and_nothing_else(tmp_path, name, error):
    (path := tmp_path / name).write_bytes(b"old")
    with pytest.raises(error), open_output(path and str(path)) as stream:  # noqa: PT012
        stream.write(b"new" * 99_999)
        raise error
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


@posix_only
def test_permissions_are_the_usual_ones_or_the_older_files(tmp_path):
    (usual := tmp_path / "usual").touch()
    put(path := tmp_path / ("長" * 85))
    assert path.stat().st_mode == usual.stat().st_mode
    path.chmod(0o600)
    with open_output(path and str(path)):
        (partial,) = tmp_path.glob(".*")
        assert stat.S_IMODE(partial.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix_only
def test_a_link_stays_a_link(tmp_path):
    (link := tmp_path / "link").symlink_to("target")
    for data in (b"first", b"second"):
        put(link, data)
        assert link.is_symlink()
        assert (tmp_path / "target").read_bytes() == data


@posix_only
def test_a_named_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    writer = threading.Thread(target=put, args=[path])
    writer.start()
    assert path.read_bytes() == b"new"
    writer.join()
    assert path.is_fifo()


@posix_only
def test_an_open_descriptor_is_appended_to(tmp_path):
    (path := tmp_path / "log").write_bytes(b"old ")
    with path.open("ab") as log:
        put(f"/dev/fd/{log.fileno()}")
    assert path.read_bytes() == b"old new"


@pytest.mark.parametrize("path", [None, "-", pytest.param("/dev/stdout", marks=posix_only)])
def test_standard_output(capfdbinary, path):
    put(path)
    assert capfdbinary.readouterr().out == b"new"


def test_gzip_is_reproducible(tmp_path):
    put(first := tmp_path / "a.gz")
    put(second := tmp_path / "b.GZ")
    assert gzip.decompress(first.read_bytes()) == b"new"
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("name", ["missing/out", pytest.param("folder", marks=posix_only), "new/"])
def test_an_impossible_path_is_named_as_given(tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises((FileNotFoundError, IsADirectoryError)) as caught:
        put(f"{tmp_path}/{name}")
    assert caught.value.filename == f"{tmp_path}/{name}"
