"""Arguments of hook implementations whose annotation is not what the hook passes.

An editor completes an argument by its annotation, and no type checker can hold that to the hook.
"""

import inspect
import numbers
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import graftwood
from graftwood import kit, overworld, tactics
from graftwood.base.annotations import annotations_of, signature_of
from graftwood.base.problems import Problem
from graftwood.game import Game, runtime_of
from graftwood.scene.fields import annotation_text

_PUBLIC = {n: getattr(m, n) for m in (graftwood, kit, overworld, tactics) for n in m.__all__}


def annotation_problems(game: Game) -> Iterator[Problem]:
    """A subclass is right too, as the key may vouch for it."""
    specs = runtime_of(game).reloader.running.specs
    for impl in (impl for mod in game.mods.values() for impl in mod._marked_.impls):
        if (spec := specs.get(impl.hook)) is None:
            continue
        for name in signature_of(impl.function).parameters:
            mine, passed = _classes(impl.function, name), _classes(spec.function, name)
            if mine and passed and not any(_are_kin(a, b) for a in mine for b in passed):
                wanted = annotation_text(annotations_of(spec.function)[name]).replace("|", " | ")
                message = f'"{spec.name}" passes "{name}" as {wanted}. Annotate it so.'
                yield replace(impl.problem(message), warning=True)


def _are_kin(a: type, b: type) -> bool:
    both_numbers = issubclass(a, numbers.Number) and issubclass(b, numbers.Number)
    return both_numbers or a in b.__mro__ or b in a.__mro__


def _classes(function: Callable[..., Any], argument: str) -> list[type]:
    """Those of an annotation. Empty unless they are all plain classes."""
    annotation = annotations_of(function).get(argument, Any)
    try:
        for _ in range(2):  # it may be quoted under `from __future__ import annotations`
            if isinstance(annotation, str):
                annotation = eval(annotation, _PUBLIC | inspect.unwrap(function).__globals__)
    except Exception:
        return []
    origin: Any = get_origin(annotation)
    parts = get_args(annotation) if origin in (Union, UnionType) else [annotation]
    classes = [get_origin(part) or part for part in parts if part is not NoneType]
    is_plain = all(isinstance(c, type) and not inspect.isabstract(c) for c in classes)
    is_loose = any(c is Any or getattr(c, "_is_protocol", False) for c in classes)
    return classes if is_plain and not is_loose else []
