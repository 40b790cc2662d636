"""What `experiment` returns."""

from os import PathLike
from pathlib import Path

from bassui.atomic import replacing
from bassui.errors import check_path
from bassui.paper.findings import Findings
from bassui.paper.report import check_installed

RESULTS_NAME, REPORT_NAME = "results.json", "report.html"


class Study(Findings, frozen=True, tag="bassui-study"):
    """The findings, and their report."""

    def to_html(self) -> str:
        """The report: one page that needs no other file, and runs no script."""
        check_installed()
        from bassui.paper.report.page import render

        return render(self)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write results.json and report.html, replacing older ones only once both are complete."""
        path = Path(check_path(folder))
        results, report = self.to_json(), self.to_html().encode(errors="replace")
        path.mkdir(parents=True, exist_ok=True)
        with replacing(path / RESULTS_NAME) as first, replacing(path / REPORT_NAME) as second:
            for file, content in ((first, results), (second, report)):
                file.write(content)
                file.flush()  # so that a full disk shows before either file is replaced
