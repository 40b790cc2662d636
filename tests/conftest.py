import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from support import lacks_reference

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and reference results, which is not part of the project."""
    folder = Path(os.environ.get("BASSUI_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "data").is_dir():
        lacks_reference("the reference data is absent; set BASSUI_SHARED to its folder")
    return folder


@pytest.fixture(scope="session")
def weka_installed():
    from kernels import weka

    if not (weka.JAR.exists() and weka.EXAMPLES.exists() and shutil.which("java")):
        lacks_reference("Debian's weka package is not installed")
