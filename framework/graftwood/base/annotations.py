"""Read annotations and signatures alike on every Python.

From 3.14 an annotation is evaluated when it is first read. It may then name something that is
imported only for type checking, and `inspect` alone would raise NameError.
"""

import inspect
import sys
from collections.abc import Callable
from typing import Any


def annotations_of(thing: Any) -> dict[str, Any]:
    """Those of a class itself, or of a function. If one cannot be evaluated, they are text."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format, get_annotations

        try:
            return get_annotations(thing)
        except NameError:
            texts = get_annotations(thing, format=Format.STRING)  # also those under a false `if`
            return {name: texts[name] for name in get_annotations(thing, format=Format.FORWARDREF)}
    return inspect.get_annotations(thing)


def signature_of(function: Callable[..., Any], follow_wrapped: bool = True) -> inspect.Signature:
    """`inspect.signature`, but an annotation that names something undefined does not raise."""
    options: dict[str, Any] = {"follow_wrapped": follow_wrapped}
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        options["annotation_format"] = Format.FORWARDREF
    return inspect.signature(function, **options)
