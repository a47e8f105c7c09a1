import shutil

import pytest

from tests.timeline.kit import YARD
from tests.window import play, render

__all__ = ["play", "render"]


@pytest.fixture
def yard(folder):
    """A dog follows a postman, whom the arrow keys move. "accept" sets off a bite of 40 frames."""
    return shutil.copytree(YARD, folder, dirs_exist_ok=True)


@pytest.fixture
def game(yard, start):
    return start(record=True)
