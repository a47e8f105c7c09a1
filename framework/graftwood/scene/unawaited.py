"""Warn of a coroutine that a mod's statement makes and drops, as GDScript lets one do.

Python notices that itself, but says so only on standard error, with no advice, and not at all under
some filters. It has no public way to be told, so this stands in for the function that it calls.
"""

import inspect
import warnings
from typing import Any

from graftwood.base.warning import is_mod_line, warn_caller


def advice(call: str, is_wait: bool = False) -> str:
    if is_wait:
        return (
            f"{call} waits only with `await` before it, inside an `async def`. Elsewhere, use "
            "node.after(seconds, method)."
        )
    return f"{call} is async, so it has not run. Write `await {call}`, or `node.start({call})`."


_pythons_own = vars(warnings)["_warn_unawaited_coroutine"]


def _dropped(coroutine: Any) -> None:
    frame = inspect.currentframe()
    if is_mod_line(frame and frame.f_back):
        warn_caller(advice(f"{coroutine.__name__}(...)"), "never-awaited")
    else:
        _pythons_own(coroutine)


vars(warnings)["_warn_unawaited_coroutine"] = _dropped
