import shutil
from importlib import resources

import pytest

from tests.window import play

__all__ = ["play"]


@pytest.fixture
def folder(tmp_path):
    """A copy of the template, as `graftwood new game` makes."""
    template = resources.files("graftwood") / "templates" / "platformer"
    return shutil.copytree(template, tmp_path / "my game")
