"""Callbacks as data: a method or function by name, so that it can be saved and reloaded."""

import inspect
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from graftwood.base.ownership import name_of, owner_of
from graftwood.base.problems import GraftwoodError
from graftwood.scene.fields import NodeType

if TYPE_CHECKING:
    from graftwood.scene.node import Node

program_functions: weakref.WeakValueDictionary[str, Callable[..., Any]]
program_functions = weakref.WeakValueDictionary()
"""Functions outside any mod that a program has connected. A save can name no others."""

RENAMED_METHODS = {"_settle_world": "_settle_world_"}
"""The engine's methods that saves of an earlier release name otherwise."""


@dataclass(frozen=True)
class Callback:
    """A node's method or a top-level function, with values to pass after the caller's own.

    Unlike the function itself it may be kept in a field. Run it with `game.call(callback)`.
    """

    node: "Node | None"
    """The node whose method it is, or None for a top-level function."""
    name: str
    """The method's name, or the function's as "mod:name"."""
    args: tuple[Any, ...] = ()
    """The values that follow the caller's own."""

    @staticmethod
    def of(target: "Callable[..., Any] | Callback", *args: Any) -> "Callback":
        """Name `target`. Raises for a lambda or a nested function, which have no lasting name."""
        if isinstance(target, Callback):
            return Callback(target.node, target.name, target.args + args)
        node = getattr(target, "__self__", None)
        name = getattr(target, "__name__", "")
        if node is not None and isinstance(type(node), NodeType):
            if getattr(node, name, None) == target:
                return Callback(node, name, args)
        elif inspect.isfunction(target) and target.__qualname__.isidentifier():
            if owner_of(target) is None:
                program_functions[name_of(target)] = target
            return Callback(None, name_of(target), args)
        what = "a lambda" if name == "<lambda>" else getattr(target, "__qualname__", repr(target))
        if node is not None and isinstance(type(node), NodeType):
            raise GraftwoodError(
                f'this method cannot be a callback, because the node has none named "{name}". Do '
                "not start its name with two underscores, and give a decorator functools.wraps."
            )
        raise GraftwoodError(
            f"{what} cannot be a callback, because it could not be saved or reloaded. Pass a "
            "node's method or a top-level function, without calling it, and put any values after "
            "it: `signal.connect(self.hurt, 3)` or `node.after(0.5, self.hurt, 3)`."
        )

    def __str__(self) -> str:
        return f"{self.node.name}.{self.name}" if self.node else self.name
