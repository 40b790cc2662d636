import json
from functools import partial

import pytest

import bassui
from support import EXAMPLES, bassui_command, generate_articles, json_lines

VOTES = EXAMPLES / "votes.jsonl"
ROWS = json_lines(VOTES.read_bytes())


def write(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (bassui.DT, {"pruning": "c45"}),
        (bassui.DBSDT, {}),
        (bassui.ADTree, {"rounds": 4}),
        (bassui.MMR, {}),
    ],
)
def test_train_show_and_summarize_agree_with_the_library(tmp_path, kind, options):
    path = tmp_path / "model.json"
    flags = [f"--{name}={value}" for name, value in options.items()]
    result = bassui_command(
        "train", VOTES, "--method", kind.name, "--threshold=2", *flags, "-o", path
    )
    model = kind.fit(bassui.read(VOTES), threshold=2, **options)
    assert (result.returncode, result.stdout) == (0, b"")
    assert path.read_bytes() == model.to_bytes()
    assert json.loads(path.read_bytes())["version"] == 1 + (kind in (bassui.DBSDT, bassui.MMR))
    methods = {"trained": partial(kind.fit, **options), "default": "mmr"}
    scores = bassui.evaluate(VOTES, methods, threshold=2, folds=5, frequencies="bundled")
    for name in ("trained", "default", "lead"):
        assert f"{name} {scores.score(name, metric='f1').mean:.3f}" in result.stderr
    assert bassui_command("show", path).stdout.decode() == f"{model}\n"
    lines = json_lines(bassui_command("summarize", VOTES, "--model", path).stdout)
    expected = [str(model.summarize(record)) for record in bassui.read(VOTES)]
    assert [line["summary"] for line in lines] == expected


def test_workers_change_neither_the_model_nor_its_summaries(tmp_path):
    rows = [{"text": text, "summary": text[:80]} for text in generate_articles(800)]
    corpus = write(tmp_path / "corpus.jsonl", rows)

    def run(workers):
        path = tmp_path / f"{workers}.json"
        bassui_command("train", corpus, "--workers", workers, "-o", path)
        result = bassui_command("summarize", corpus, "--model", path, "--workers", workers)
        assert result.stdout.count(b'"summary"') == len(rows)
        return path.read_bytes(), result.stdout

    assert run(1) == run(2)


def test_a_bad_record_is_named_and_the_rest_are_used(tmp_path):
    data = write(tmp_path / "votes.jsonl", [ROWS[0] | {"judges": [[99]]}, *ROWS[1:]])
    result = bassui_command("train", data, "-o", tmp_path / "model.json")
    assert result.returncode == 1
    assert "votes.jsonl line 1: id 'news-1': judges[0] chose sentence 99" in result.stderr
    assert bassui.load(tmp_path / "model.json").training.documents == len(ROWS) - 1


def test_data_with_no_positive_leave_an_older_model_alone(tmp_path):
    path = tmp_path / "model.json"
    path.write_bytes(b"older")
    result = bassui_command("train", VOTES, "--threshold", 4, "-o", path)
    assert (result.returncode, path.read_bytes()) == (2, b"older")
    assert "lower the threshold" in result.stderr


def test_train_says_what_it_could_not_use(tmp_path):
    rows = [ROWS[0] | {"judges": [[3]]}, ROWS[1] | {"judges": [[]]}]
    data = write(tmp_path / "votes.jsonl", rows)
    messages = bassui_command("train", data, "--rounds", 3, "-o", tmp_path / "model.json").stderr
    assert "--rounds has no effect on dt" in messages
    assert "1 of 2 documents" in messages
    assert "found no pattern" in messages


def test_a_model_is_not_misused(tmp_path):
    path = tmp_path / "model.json"
    bassui.DT.fit(ROWS).save(path)
    for arguments, message in [
        (["summarize", VOTES, "--method", "dt"], "bassui train"),
        (["summarize", VOTES, "--model", path, "--method", "lead"], "is a model for dt"),
        (["summarize", VOTES, "--model", path, "-o", path], "is also an input"),
        (["show", VOTES], "is not a model"),
    ]:
        result = bassui_command(*arguments)
        assert result.returncode == 2
        assert message in result.stderr


def test_show_lists_the_commonest_words_of_a_df_table(tmp_path):
    bassui.DocumentFrequencies.count(["雨の町", "雨と風"]).save(tmp_path / "table")
    lines = bassui_command("show", tmp_path / "table", "--top", 1).stdout.decode().splitlines()
    assert "5 words in 2 documents" in lines[0]
    assert lines[-1].split() == ["2", "100.0%", "雨"]


@pytest.mark.parametrize("command", ["df", "train"])
def test_a_dash_is_standard_output(tmp_path, command):
    printed = bassui_command(command, VOTES, "-o", "-", cwd=tmp_path)
    assert not list(tmp_path.iterdir())
    bassui_command(command, VOTES, "-o", "saved.gz", cwd=tmp_path)
    assert printed.stdout == (tmp_path / "saved.gz").read_bytes()


def test_a_named_summary_field_wins_over_judges(tmp_path):
    unjudged = write(tmp_path / "a.jsonl", [row | {"judges": None, "votes": None} for row in ROWS])
    named, alone, judged = (
        bassui_command("train", *arguments, "-o", "-").stdout
        for arguments in ([VOTES, "--summary-field", "summary"], [unjudged], [VOTES])
    )
    assert named == alone != judged
