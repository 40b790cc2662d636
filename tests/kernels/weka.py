"""Weka as an independent reference: its file format, and its learners run as a black box."""

import csv
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from bassui.kernels.trees.learner import Names

JAR = Path("/usr/share/java/weka.jar")
EXAMPLES = Path("/usr/share/doc/weka/examples")

needs_weka = pytest.mark.usefixtures("weka_installed")


class DataSet(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    nominal: dict
    names: Names


def read_arff(path):
    """Read a dense file with no missing values, whose last attribute is the class."""

    def cells(line):
        return [
            cell.strip() for cell in next(csv.reader([line], quotechar="'", skipinitialspace=1))
        ]

    columns, values, rows = [], {}, []
    for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
        if found := re.match(r"(?i)@attribute\s+('.*?'|\S+)\s*(?:\{(.*)\})?", line):
            if found[2]:
                values[len(columns)] = cells(found[2])
            columns.append(found[1].strip("'"))
        elif line and line[0] not in "%@":
            row = enumerate(cells(line))
            rows.append([values[i].index(cell) if i in values else float(cell) for i, cell in row])
    table, classes = np.array(rows, float), values.pop(len(columns) - 1)
    nominal = {column: len(names) for column, names in values.items()}
    return DataSet(
        table[:, :-1], table[:, -1].astype(int), nominal, Names(columns, values, classes)
    )


def write_arff(path, X, y, nominal):
    def kind(size):
        return "{" + ",".join(map(str, range(size))) + "}" if size else "numeric"

    lines = ["@relation generated"]
    lines += [f"@attribute x{i} {kind(nominal.get(i))}" for i in range(X.shape[1])]
    lines += [f"@attribute class {kind(y.max() + 1)}", "@data"]
    lines += [",".join(f"{cell:.17g}" for cell in row) for row in np.column_stack([X, y])]
    path.write_text("\n".join(lines), encoding="utf-8")


def run(learner, path, *options):
    command = ["java", "-XX:TieredStopAtLevel=1", "-cp", JAR, f"weka.classifiers.trees.{learner}"]
    command += ["-t", path, "-no-cv", *options]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def assert_equals_j48(text, output):
    """Compare a printed tree with the one in J48's `output`.

    J48 prints six decimals, and takes any of several training values within 1e-6 as a threshold.
    """
    expected = re.search(r"-{18}\n+(.*?)\n+Number of Leaves", output, re.DOTALL)[1]
    threshold = re.compile(r"(?:(?<= <= )|(?<= > ))[-\d.e]+")
    assert threshold.sub("t", text).splitlines() == threshold.sub("t", expected).splitlines()
    ours, theirs = (list(map(float, threshold.findall(tree))) for tree in (text, expected))
    assert ours == pytest.approx(theirs, abs=1.5e-6, rel=0)
