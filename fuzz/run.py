"""Fuzz one target with libFuzzer: run.py TARGET [libFuzzer's options, or saved inputs].

`make fuzz` sets up the instrumented build and the sanitizer runtime that this needs.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bassui"]):
    import documents
    import targets

    import readers

TARGETS = documents.TARGETS | readers.TARGETS | targets.TARGETS
FOLDER = Path(__file__).parents[1] / "build/fuzz"


def main(name, *arguments):
    check, seeds, mutator = TARGETS[name]
    corpus = FOLDER / name  # kept, so that each run goes on from the last
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    if all(argument.startswith("-") for argument in arguments):
        arguments = *arguments, str(corpus)
    options = ["-max_len=4096", "-timeout=30", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], *options, *arguments], check, custom_mutator=mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
