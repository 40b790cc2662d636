import json

import pytest

import bassui
from corpora import corpus, ending
from support import bassui_command


@pytest.fixture
def run(tmp_path):
    """Runs the command in a folder that holds votes.jsonl."""
    records = corpus(6, ending, genre="社説") + corpus(6, ending, start=6, genre="報道")
    (tmp_path / "votes.jsonl").write_text("".join(json.dumps(one) + "\n" for one in records))

    return lambda line, **options: bassui_command(*line.split(), cwd=tmp_path, **options)


def test_evaluate_prints_a_table(run):
    done = run("evaluate votes.jsonl --method dt --threshold 2")
    assert (done.returncode, done.stderr) == (0, "")
    rows = [line.split() for line in done.stdout.decode().splitlines()]
    assert ["dt", "1.000", "+1.000", "+1.000", "to", "+1.000", "+"] in rows
    assert ["社説", "6", "1.000", "+"] in [row[:4] for row in rows]


def test_evaluate_writes_what_the_api_returns(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bassui.DT.fit(corpus(20, ending, start=50)).save("model.json")
    done = run(
        "evaluate votes.jsonl --method dbs,dt --model model.json --threshold 1,2 --threshold 7 "
        "--ratio 0.1 --chars 99 --restarts 5 --seed 3 --folds 4 -o scores.json"
    )
    assert (done.returncode, done.stdout) == (0, b"")
    assert "no sentence reaches K = 7" in done.stderr
    options = {"ratio": 0.1, "chars": 99, "restarts": 5, "seed": 3, "folds": 4}
    methods = ["dbs", "dt", "model.json"]
    expected = bassui.evaluate("votes.jsonl", methods, threshold=[1, 2, 7], **options)
    assert (tmp_path / "scores.json").read_bytes() == expected.to_json()


def test_workers_change_nothing(run, tmp_path):
    records = corpus(3000, ending, summary="w1 w2 w3", unread="x" * 200)
    (tmp_path / "many.jsonl").write_text("".join(json.dumps(one) + "\n" for one in records))
    one, two = (
        run(f"evaluate many.jsonl --method dbs --format json --workers {n}") for n in (1, 2)
    )
    assert json.loads(two.stdout)["setup"]["documents"] == 3000
    assert one.stdout == two.stdout


@pytest.mark.parametrize("command", ["evaluate - -o results.json", "experiment - -o ."])
def test_a_bad_record_is_named_and_the_rest_are_scored(run, tmp_path, command):
    bad = '{"id": "x", "text": "文。", "judges": [[4]]}\nnot json\n'
    done = run(command, input=(tmp_path / "votes.jsonl").read_bytes() + bad.encode())
    assert done.returncode == 1
    assert "line 13: id 'x': judges[0] chose sentence 4" in done.stderr
    assert "2 of 14 records failed" in done.stderr
    assert json.loads((tmp_path / "results.json").read_bytes())["setup"]["documents"] == 12


def test_experiment_writes_both_files_and_a_failure_leaves_them(run, tmp_path):
    assert run("experiment votes.jsonl -o new/study").returncode == 0
    written = {path.name: path.read_bytes() for path in (tmp_path / "new/study").iterdir()}
    assert written.keys() == {"report.html", "results.json"}
    assert "社説" in written["report.html"].decode()

    assert run("experiment votes.jsonl -o new/study --threshold 9").returncode == 2
    assert written == {path.name: path.read_bytes() for path in (tmp_path / "new/study").iterdir()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate unlabelled.jsonl", "give it judges, votes or a summary (all 30 records failed)"),
        ("evaluate votes.jsonl --method dbs,best", "'best' is not one of"),
        ("evaluate votes.jsonl --ratio 20", "ratio must be"),
        ("evaluate votes.jsonl -o votes.jsonl", "is also an input"),
        ("evaluate votes.jsonl -o scores.csv", "use .json or .txt"),
        ("experiment votes.jsonl -o votes.jsonl", "is a file"),
    ],
)
def test_an_unusable_call_gets_one_message(run, tmp_path, line, message):
    (tmp_path / "unlabelled.jsonl").write_text('{"text": "One."}\n' * 30)
    done = run(line)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.count(message) == 1
    assert len(list(tmp_path.iterdir())) == 2
