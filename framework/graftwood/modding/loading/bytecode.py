"""Compile a mod's files, and keep the result in the user's cache folder for the next start.

An entry counts only if its digest fits the source, the file's name, this Python and its own
contents. So no clock or size is trusted, and an entry that is stale, torn or damaged is just
compiled again. Nothing here fails for want of a cache.
"""

import hashlib
import marshal
import os
import sys
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from types import CodeType

import platformdirs

from graftwood.base.problems import GraftwoodError

CACHE_VARIABLE = "GRAFTWOOD_CACHE"
SHELF_BYTES = 256 * 1024
"""The most that each of the cache's 256 folders holds, which makes 64 MB in all."""
_BLOCK = 4096
_DIGEST = hashlib.sha256().digest_size


@lru_cache(maxsize=256)
def compiled(text: str, file: str) -> CodeType:
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise GraftwoodError("this holds a null byte. Save it again as text.", file=file, line=line)
    # An edit replaces its file's entry, since the text is no part of the name.
    key = repr((sys.version, sys.flags.optimize, file)).encode()
    name = hashlib.sha256(key).hexdigest()
    home = os.environ.get(CACHE_VARIABLE) or _users_cache()
    entry = os.path.join(home, "bytecode", name[:2], name[2:32])
    source = key + hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    with suppress(OSError), open(entry, "rb") as stream:
        digest, data = stream.read(_DIGEST), stream.read(SHELF_BYTES)
        if digest == hashlib.sha256(source + data).digest():
            kept: CodeType = marshal.loads(data)
            return kept
    try:
        with warnings.catch_warnings(action="error"):
            code = compile(text, file, "exec", dont_inherit=True)
    except SyntaxError:  # or only a warning, which every start is to give
        code = None
    if code is None:
        return compile(text, file, "exec", dont_inherit=True)
    with suppress(OSError, ValueError):
        data = marshal.dumps(code)
        _keep(entry, hashlib.sha256(source + data).digest() + data)
    return code


@cache
def _users_cache() -> str:
    return platformdirs.user_cache_dir("graftwood", appauthor=False)


def _keep(entry: str, data: bytes) -> None:
    """The entries of its folder that were written longest ago make room for it."""
    shelf, room = os.path.dirname(entry), SHELF_BYTES - len(data)
    if room < 0:
        return
    os.makedirs(shelf, 0o700, exist_ok=True)
    with os.scandir(shelf) as listing:
        others = [other for other in listing if other.path != entry]
    for other in sorted(others, key=lambda other: -other.stat().st_mtime_ns):
        room -= max(other.stat().st_size, _BLOCK)
        if room < 0:
            os.unlink(other)
    with open(entry, "wb") as stream:
        stream.write(data)
