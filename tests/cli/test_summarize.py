import json
import os

import pytest

import bassui
from bassui.kernels.clustering._two_means import supported_instruction_sets
from support import EXAMPLES, bassui_command, generate_articles, json_lines, posix_only, write_jsonl

ARTICLE = EXAMPLES / "articles/bus.txt"
TEXTS = generate_articles(800)
DBS = ["--method", "dbs", "--ratio", 0.3]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_jsonl(tmp_path_factory.mktemp("corpus") / "corpus.jsonl", TEXTS)


def test_one_document_gives_plain_text():
    expected = f"{bassui.summarize(ARTICLE.read_text(encoding='utf-8'))}\n".encode()
    assert bassui_command("summarize", ARTICLE).stdout == expected
    assert bassui_command("summarize", input=ARTICLE.read_bytes()).stdout == expected


def test_df_input_equals_counting_first(corpus):
    method = bassui.DBS(bassui.DocumentFrequencies.count(TEXTS))
    result = bassui_command("summarize", corpus, *DBS, "--df", "input")
    assert (result.returncode, result.stderr) == (0, "")
    for number, (line, text) in enumerate(zip(json_lines(result.stdout), TEXTS, strict=True)):
        summary = method.summarize(text, ratio=0.3)
        names = ["index", "start", "end", "text", "score", "cluster"]
        sentences = [{name: getattr(s, name) for name in names} for s in summary.sentences]
        assert line == {
            "id": number,
            "title": None,
            "summary": str(summary),
            "sentences": sentences,
        }


def test_output_is_identical_however_it_is_run(corpus, tmp_path):
    def run(path, *options, **environment):
        arguments = "summarize", path, *DBS, *(options or ["--df", "input"])
        return bassui_command(*arguments, env=os.environ | environment).stdout

    expected = run(corpus, "--df", "input", "--workers", 1)
    assert expected.count(b"\n") == len(TEXTS)
    assert run(corpus, "--df", "input", "--workers", 3) == expected
    for number, name in enumerate(supported_instruction_sets()):
        assert run(corpus, BASSUI_SIMD=name, PYTHONHASHSEED=str(number)) == expected

    backwards = tmp_path / "backwards.jsonl"
    backwards.write_bytes(b"".join(reversed(corpus.read_bytes().splitlines(keepends=True))))
    assert run(backwards).splitlines() == expected.splitlines()[::-1]

    bassui_command("df", corpus, "-o", tmp_path / "table")
    assert run(corpus, "--df", tmp_path / "table") == expected


def test_method_options_reach_the_method():
    options = {"distortion": "paper", "stop": "mdl", "candidates": "all", "restarts": 2, "seed": 7}
    flags = [f"--{name}={value}" for name, value in options.items()]
    expected = bassui.summarize(TEXTS[0], "dbs", ratio=0.3, **options)
    result = bassui_command("summarize", *DBS, *flags, input=TEXTS[0].encode())
    assert result.stdout.decode() == f"{expected}\n"
    result = bassui_command("summarize", ARTICLE, "--method", "lead", "--seed", 1, "--df", "input")
    assert "--df has no effect on lead" in result.stderr
    assert "--seed has no effect on lead" in result.stderr


def test_split_gives_offsets():
    text = ARTICLE.read_text(encoding="utf-8")
    (line,) = json_lines(bassui_command("split", ARTICLE, "--format", "jsonl").stdout)
    assert [text[s["start"] : s["end"]] for s in line["sentences"]] == bassui.split(text).texts


def test_an_empty_summary_is_explained():
    result = bassui_command("summarize", ARTICLE, "--chars", 5)
    assert (result.returncode, result.stdout) == (0, b"")
    assert "no sentence fits in --chars 5" in result.stderr


@pytest.mark.parametrize("df", ["bundled", "input"])
def test_a_bad_record_does_not_stop_the_rest(df, tmp_path):
    lines = [json.dumps({"id": n, "text": text}) for n, text in enumerate(TEXTS[:14])]
    lines[3] = '{"id": 3, "body_": 1}'
    lines[5] = '{"id": 5, "text": "cut sh'
    lines[7] = json.dumps({"id": 7, "text": "長い。" * 2000})
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    result = bassui_command("summarize", "in.jsonl", "--df", df, "--max-chars", 5000, cwd=tmp_path)
    errors = {
        n: line["error"] for n, line in enumerate(json_lines(result.stdout)) if "error" in line
    }
    assert (result.returncode, list(errors), result.stdout.count(b"\n")) == (1, [3, 5, 7], 14)
    for number, error in errors.items():
        assert error.startswith(f"in.jsonl line {number + 1}: ")
        assert result.stderr.count(error) == 1
    assert "3 of 14 records failed" in result.stderr


@pytest.mark.parametrize(
    "trap",
    ["\0", "\ud800", "a1" * 150_000, " " * 100_000, "ア" * 100_000, "終わらない文" * 60_000],
    ids=["NUL", "surrogate", "cost overflow", "spaces", "katakana", "no sentence end"],
)
def test_nothing_after_a_trap_is_lost(trap):
    records = [{"text": f"前の文。犬{trap}猫。後の文。"}, {"text": "次の記事。"}]
    content = "\n".join(map(json.dumps, records)).encode()
    result = bassui_command("summarize", "--input-format", "jsonl", *DBS[:2], input=content)
    assert result.returncode == 0
    assert [line["summary"] for line in json_lines(result.stdout)] == [r["text"] for r in records]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--ratio", 0], "ratio must be"),
        (["--ratio", 7], "ratio must be"),
        (["--ratio", "nan"], "ratio must be"),
        (["--ratio", 0.2, "--sentences", 2], "only one length"),
        (["--method", "textrank"], "is not one of"),
        (["--workers", 0], "--workers"),
        (["--df", "input"], "at least 10 documents"),
        (["--df", "absent.df"], "absent.df"),
        (["--max-chars", 10], "--max-chars"),
        (["absent.txt"], "absent.txt: No such file"),
        (["-o", "absent/out.txt"], "cannot write absent/out.txt"),
        (["-o", "out.ods"], "use .xlsx, .csv or .jsonl"),
    ],
)
def test_an_unusable_call_exits_with_2(arguments, message, tmp_path):
    result = bassui_command("summarize", ARTICLE, *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, b"", [])
    assert message in result.stderr


@posix_only
@pytest.mark.parametrize("command", ["summarize", "split", "df"])
def test_an_output_that_is_an_input_is_refused(command, tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", TEXTS[:2])
    before = path.read_bytes()
    (tmp_path / "link.jsonl").symlink_to(path)
    with path.open("rb") as stdin:
        results = [
            bassui_command(command, path, "-o", tmp_path / "link.jsonl"),
            bassui_command(command, tmp_path, "-o", path),
            bassui_command(command, "-o", path, stdin=stdin),
        ]
    if command != "df":
        with path.open("ab") as stdout:
            results.append(bassui_command(command, path, stdout=stdout))
    assert all(r.returncode == 2 and "also an input" in r.stderr for r in results)
    assert path.read_bytes() == before


@pytest.mark.parametrize("form", ["{}\n{}", "[{}, {}]"])
def test_a_title_field_that_no_record_has_is_pointed_out(form):
    rows = form.format('{"text": "雨だ。"}', '{"text": "風だ。", "head": "題"}').encode()
    mistyped = bassui_command("summarize", "--title-field", "haed", input=rows)
    assert "has a title in a field 'haed'; check --title-field" in mistyped.stderr
    right = bassui_command("summarize", "--title-field", "head", input=rows)
    assert (right.returncode, right.stderr, len(json_lines(right.stdout))) == (0, "", 2)
