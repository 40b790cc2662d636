"""The `bassui` command."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Before NumPy loads: its thread pool takes time to start, and the cores are for workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and no garbage, and at exit nothing is worth collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if sys.argv[1:2] not in (["split"], ["--version"]):  # all the rest need it
        # Imported from deep in click's calls, it would straddle two chunks of Python's frame stack,
        # and have one mapped and unmapped thousands of times.
        import numpy  # noqa: F401

    from bassui.cli.messages import secure_standard_streams
    from bassui.cli.program import program

    secure_standard_streams()
    # On Windows, click would expand * and %VAR% in a query as well as in the inputs.
    program(prog_name="bassui", windows_expand_args=False)
