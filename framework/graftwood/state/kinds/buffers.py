"""Bytes and NumPy arrays. Their data is bytes in memory, and base 64 in a file."""

import base64
import hashlib
from typing import Any

import numpy as np

from graftwood.scene.fields import SCALARS
from graftwood.state.kinds.kind import (
    Leaf,
    Loader,
    Mismatch,
    Saved,
    Saver,
    SceneReader,
    SceneWriter,
)

_DTYPES = "biufcUSMm"
"""Numbers, text, dates and spans of time: those whose bytes are all there is to them."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class _BufferKind(Leaf):
    def data(self, saved: Saved) -> bytes:
        data = saved[self.tag]
        return data if isinstance(data, bytes) else base64.b64decode(data, validate=True)

    def outline(self, saved: Saved, parts: list[Any]) -> Saved:
        return saved | {self.tag: digest(self.data(saved))}


class BytesKind(_BufferKind):
    tag, types = "bytes", (bytes,)

    def label(self, value: Any) -> object:
        return value

    def save(self, value: Any, saver: Saver) -> Saved:
        return {self.tag: value}

    def load(self, saved: Saved, loader: Loader) -> Any:
        return self.data(saved)

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        return {"$bytes": base64.b64encode(value).decode()}

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return reader.make(base64.b64decode, body, validate=True)

    def summary(self, value: Any) -> str:
        return f"bytes of {len(value):,}"


class ArrayKind(_BufferKind):
    """Not a leaf, since two fields may share one array."""

    tag, types, is_leaf, takes_all = "array", (np.ndarray,), False, False

    def takes(self, value: Any) -> bool:
        return bool(value.dtype.kind in _DTYPES and value.dtype.itemsize)

    def label(self, value: Any) -> object:
        return value.dtype, value.shape, value.tobytes()

    def blank(self, value: Any) -> Any:
        return value.copy()

    def save(self, value: Any, saver: Saver) -> Saved:
        saver.array(value)
        return {self.tag: value.tobytes(), "dtype": value.dtype.str, "shape": [*value.shape]}

    def load(self, saved: Saved, loader: Loader) -> Any:
        flat = np.frombuffer(self.data(saved), np.dtype(str(saved["dtype"])))
        return flat.reshape(saved["shape"]).copy()

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        is_number = value.dtype.kind in "biuf"
        items = value.ravel() if is_number else value.ravel().astype(str)
        dtype = value.dtype.name if is_number else value.dtype.str
        return {"$array": items.tolist(), "dtype": dtype, "shape": list(value.shape)}

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        if not isinstance(written, list):
            raise Mismatch("")
        return reader.make(np.array, written, dtype=float)

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return reader.make(lambda: np.array(body, rest["dtype"]).reshape(rest["shape"]))

    def summary(self, value: Any) -> str:
        return f"{value.dtype} array {value.shape}"


class ScalarKind(_BufferKind):
    """One item of an array. It keeps its type, since a float32 rounds as a float does not."""

    tag, takes_all = "scalar", False

    def covers(self, cls: type) -> bool:
        return issubclass(cls, np.generic)

    def takes(self, value: Any) -> bool:
        return bool(value.dtype.kind in _DTYPES)

    def label(self, value: Any) -> object:
        return value.dtype, value.tobytes()

    def save(self, value: Any, saver: Saver) -> Saved:
        if type(item := value.item()) in SCALARS and value.dtype.kind not in "Mm":
            return {self.tag: None, "item": item, "dtype": value.dtype.str}
        array = np.array(value)
        return {self.tag: array.tobytes(), "dtype": array.dtype.str}

    def load(self, saved: Saved, loader: Loader) -> Any:
        dtype = np.dtype(str(saved["dtype"]))
        if dtype.kind not in _DTYPES:
            raise ValueError(f"{dtype} is no type of scalar")
        if "item" in saved:
            return dtype.type(saved["item"])
        return np.frombuffer(self.data(saved), dtype)[0]

    def outline(self, saved: Saved, parts: list[Any]) -> Any:
        if "item" not in saved:
            return super().outline(saved, parts)
        item = saved["item"]
        return int(item) if type(item) is float and item.is_integer() else item

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        return writer.form(value.item(), tagged)
