"""What a node becomes while its type is missing."""

from typing import TYPE_CHECKING, Any

from graftwood.scene.fields import transient
from graftwood.scene.namespaces import is_reserved
from graftwood.scene.node import Node
from graftwood.scene.schema import Schema


class Placeholder(Node):
    """Keeps the data of a node whose type has gone, and turns back when the type returns.

    It does nothing and is in no group. Its fields can still be read. Its children go on
    running, and are hidden unless it is the root of the scene.
    """

    _schema_: Schema | None = transient(None)
    _values_: dict[str, Any] = transient({})

    @property
    def missing_type(self) -> str:
        """The stored name of the type that it waits for, such as "bats:Bat"."""
        return self._schema_.name if self._schema_ else ""

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not is_reserved(name) and name in self._values_:
                return self._values_[name]
            raise AttributeError(
                f'"{self.name}" has no "{name}" while its type, {self.missing_type}, is missing'
            )
