"""Set the working tree against a git revision; fail if a benchmark is more than 15% worse.

    python bench/compare.py [REVISION] [pytest options, such as -k stages]

Each side runs its own benchmarks in this environment, and they are paired by name. Noise only ever
adds time, so each side keeps its best, and what looks slower is timed again before it is blamed.
"""

import compileall
import json
import math
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
TOLERANCE = 0.15
MOST_TRIES = 5
ARTICLES = 1000
FAILURE = re.compile(r"^(?:FAILED|ERROR) ", re.M)


def build(revision):
    """A built copy of the revision, which is kept for next time."""
    commit = git("rev-parse", "--verify", f"{revision}^{{commit}}").strip()
    folder = ROOT / ".benchmarks" / "revisions" / commit
    if not (folder / "built").exists():
        print(f"Building {revision} ({commit[:10]})", flush=True)
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.mkdir(parents=True)
        git("archive", "--output", folder / "tree.tar", commit)
        subprocess.run(["tar", "-xf", "tree.tar"], cwd=folder, check=True)
        command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        compileall.compile_dir(folder / "src", quiet=1)
        (folder / "built").touch()
    return folder


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True)


def measure(tree, selection, options):
    """The best time of each benchmark that ran on this tree's source, and how pytest ended."""
    source = str(tree / "src")
    with TemporaryDirectory() as scratch:
        saved = Path(scratch, "run.json")
        ending = subprocess.run(
            [
                *(sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"),
                *("-m", "not peer", "--no-yardsticks", f"--articles={ARTICLES}"),
                *(f"--benchmark-json={saved}", "--benchmark-quiet", *selection, *options),
            ],
            cwd=tree,
            env=os.environ | {"PYTHONPATH": source, "BASSUI_BENCH_SOURCE": source},
            capture_output=True,
            text=True,
        )
        content = saved.read_text(encoding="utf-8") if saved.exists() else ""
    entries = json.loads(content)["benchmarks"] if content else []
    return {entry["fullname"]: cost_of(entry) for entry in entries}, ending


def cost_of(entry):
    """Megabytes for a benchmark of memory, and milliseconds for any other."""
    is_memory = entry["extra_info"].get("unit") == "MB"
    return entry["extra_info"]["value"] if is_memory else 1000 * entry["stats"]["min"]


def main(revision="HEAD", *options):
    old, new = {}, {}
    sides = [(build(revision), old), (ROOT, new)]
    suspects = ["bench"]
    for attempt in range(MOST_TRIES):
        print("Timing", f"{len(suspects)} again" if attempt else "both sides", flush=True)
        for tree, best in sides:
            times, ending = measure(tree, suspects, options)
            n_failed = max(len(FAILURE.findall(ending.stdout)), bool(ending.returncode))
            # A few of a revision's benchmarks may need a library that has since been dropped.
            if not times or n_failed > (0 if tree == ROOT else len(times)):
                sys.exit(f"{ending.stdout}{ending.stderr}\nThe benchmarks failed on {tree}")
            best.update({name: min(time, best.get(name, math.inf)) for name, time in times.items()})
        sides.reverse()
        suspects = [name for name in new if new[name] > (1 + TOLERANCE) * old.get(name, math.inf)]
        if not suspects:
            break

    for name, time in new.items():
        change = f"{time / old[name] - 1:+6.1%}" if name in old else "   new"
        unit = "MB" if "test_memory" in name else "ms"
        verdict = "  WORSE" if name in suspects else ""
        print(f"{name.removeprefix('bench/'):<66}{time:9.2f} {unit}  {change}{verdict}")
    n_paired = len(new.keys() & old.keys())
    print(f"{len(suspects)} of {n_paired} are over {TOLERANCE:.0%} worse than at {revision}")
    return bool(suspects)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
