import pytest

import bassui


@pytest.fixture
def read_file(tmp_path):
    def run(name, content, **options):
        (path := tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        (record,) = bassui.read(path, **options)
        return record

    return run


@pytest.fixture
def blocks_in(read_file):
    """A file's paragraphs: the text, after its speaker or kind if it has one."""

    def run(name, content):
        record = read_file(name, content)
        assert "\n\n".join(record.text[b.start : b.end] for b in record.blocks) == record.text
        return [
            f"{block.speaker or block.kind}: {record.text[block.start : block.end]}".removeprefix(
                "prose: "
            )
            for block in record.blocks
        ]

    return run
