"""A study as one page of HTML."""

from importlib.util import find_spec

from bassui.errors import DependencyError


def check_installed() -> None:
    if not (find_spec("jinja2") and find_spec("matplotlib")):
        raise DependencyError("the report needs the 'report' extra: pip install jinja2 matplotlib")
