"""A path as the user typed it."""

import os
from pathlib import Path


def typed_path(path: str | os.PathLike[str]) -> Path:
    """With ~ for the home folder. `Path.expanduser` would fail on a name such as Excel's ~$a.xlsx.

    >>> typed_path("~$a.xlsx").name
    '~$a.xlsx'
    """
    return Path(os.path.expanduser(path))  # noqa: PTH111
