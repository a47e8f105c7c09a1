"""The version of Graftwood, and which version a mod or a program asks for."""

import sys
from functools import cache

from packaging.specifiers import SpecifierSet
from packaging.version import Version

VERSION = "0.2.0"
"""The build reads it from here."""

EARLIER_RELEASES = ("0.1.0",)


@cache
def asks_for(wanted: str, version: str) -> bool:
    """Whether a range of versions, such as ">=0.2", rules out every release before `version`."""
    earlier = [release for release in EARLIER_RELEASES if Version(release) < Version(version)]
    return not any(map(SpecifierSet(wanted).contains, earlier))


def module_asks_for(module: str, version: str) -> bool:
    """The same for a module's `__graftwood__`. A mod's modules get that from its manifest."""
    if module.partition(".")[0] == "graftwood":
        return True
    return asks_for(getattr(sys.modules.get(module), "__graftwood__", ""), version)
