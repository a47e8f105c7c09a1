"""Make `logging.getLogger(__name__)` in a mod the logger "mods.ID", whatever its module is called.

Each import gets a logger object of its own, so a handler or a level that a mod sets does not pile
up with reloads. Its parent is the lasting logger of that name, which a program may configure.
"""

import logging

from graftwood.base.ownership import split_module

MODS = "mods"
_known = logging.root.manager.loggerDict


def lend(module: str) -> logging.Logger:
    if not isinstance(logger := _known.get(module), logging.Logger):
        mod, path = split_module(module)
        logger = _known[module] = logging.Logger(f"{MODS}.{mod}.{path}".rstrip("."))
        logger.parent = lend(module.rpartition(".")[0]) if path else logging.getLogger(logger.name)
    return logger


def take_back(module: str) -> None:
    _known.pop(module, None)
