"""Generated Japanese text, and the real command, for the tests and the benchmarks."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from itertools import accumulate
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMAND = [sys.executable, "-m", "bassui"]

# By the platform and not by probing for a feature, so that nothing can skip on Linux.
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

_PARTICLES = ["の", "の", "は", "が", "を", "に", "で", "と", "も", "から", "では、", "について"]
_ENDINGS = ["を発表した。", "である。", "だ。", "を進める。", "があった。", "とみられる。", "。"]


def nouns():
    """Kanji words from the bundled table, the commonest first."""
    from bassui import DocumentFrequencies

    common = DocumentFrequencies.bundled().most_common(30_000)
    return [word for word, _ in common if len(word) > 1 and all("一" <= c <= "龥" for c in word)]


def generate_articles(n_articles, n_sentences=None, seed=0):
    """Nonsense with the statistics of prose: Zipf's law, recurring topics, varied lengths."""
    rng, words = random.Random(seed), nouns()
    zipf = list(accumulate(1 / (rank + 20) for rank in range(len(words))))

    def paragraph(size):
        topic = rng.choices(words, cum_weights=zipf, k=8)
        return "".join(sentence(topic) for _ in range(size))

    def sentence(topic):
        size = rng.randint(3, 18)
        chosen = rng.choices(words, cum_weights=zipf, k=size)
        *body, last = [rng.choice(topic) if rng.random() < 0.3 else word for word in chosen]
        return "".join(word + rng.choice(_PARTICLES) for word in body) + last + rng.choice(_ENDINGS)

    def article():
        size = n_sentences or max(3, round(rng.lognormvariate(3.05, 0.5)))
        return "\n".join(paragraph(min(4, size - done)) for done in range(0, size, 4))

    return [article() for _ in range(n_articles)]


def write_jsonl(path, texts):
    lines = [json.dumps({"id": i, "text": t}, ensure_ascii=False) for i, t in enumerate(texts)]
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path


def bassui_command(*arguments, **options):
    """Run the command to its end. Its output is bytes, and its messages are text."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    command = [*COMMAND, *map(str, arguments)]
    result = subprocess.run(command, stderr=subprocess.PIPE, timeout=300, **options)
    result.stderr = result.stderr.decode("utf-8", "replace")
    assert "Traceback" not in result.stderr, result.stderr
    return result


def json_lines(content):
    return [json.loads(line) for line in content.splitlines()]


# A text block straight after an example is its output, unless it is cut short with a line of "…".
EXAMPLE = re.compile(r"^```(python|sh)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.M | re.S)


def page_param(page, name):
    """A page's text as a test's parameter. Its shell examples need `sh`."""
    needs_shell = any(language == "sh" for language, _, _ in EXAMPLE.findall(page))
    return pytest.param(page, id=name, marks=[posix_only] if needs_shell else [])


def run_examples(page, folder):
    """Run the examples in a page's text as one program, and return how many there were."""
    examples = EXAMPLE.findall(page)
    lines = ["import subprocess, sys"]
    for language, code, _ in examples:
        if language == "sh":
            code = f"sys.stdout.flush(); subprocess.run(['sh', '-ec', {code!r}], check=True)"
        lines.append(code)
    shutil.copytree(EXAMPLES, folder / "examples")
    (folder / "page.py").write_text("\n".join(lines), encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        [sys.executable, "page.py"],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    for _, _, shown in examples:
        assert shown.partition("\n…\n")[0] in result.stdout
    return len(examples)


def lacks_reference(reason):
    """Skip a test whose outside reference is absent, except in CI, where it must not go quiet."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
