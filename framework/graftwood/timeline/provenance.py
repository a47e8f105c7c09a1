"""Which mods made a recording, and what in today's mods may make its replay differ."""

import ast
import hashlib
from collections.abc import Iterator, Mapping
from typing import TypedDict

from graftwood.base.problems import Problem
from graftwood.runtime import Runtime

_CHANCE = "game.rng or game.stream(name)"
_CLOCK = "game.frame, or add up dt"
_UNREPEATABLE = {
    **dict.fromkeys(("random", "numpy.random", "secrets", "os.urandom"), _CHANCE),
    **dict.fromkeys(("uuid.uuid1", "uuid.uuid4"), _CHANCE),
    **{
        f"time.{clock}{unit}": _CLOCK
        for clock in ("time", "monotonic", "perf_counter", "process_time", "thread_time")
        for unit in ("", "_ns")
    },
    **dict.fromkeys(("time.localtime", "time.gmtime", "datetime.date.today"), _CLOCK),
    **{f"datetime.datetime.{name}": _CLOCK for name in ("now", "utcnow", "today")},
}
_SEEDED_BY_ARGUMENT = (
    *("Random", "default_rng", "RandomState", "Generator", "SeedSequence", "PCG64", "MT19937"),
    *("localtime", "gmtime"),
)


class Provenance(TypedDict):
    mods: dict[str, dict[str, str]]
    """By id: its "version", and a digest of its "files" and settings."""
    game: str
    """A digest of the game's own scenes, viewport and input actions."""


def provenance(runtime: Runtime) -> Provenance:
    mods = {
        name: {"version": mod.version, "files": _digest(mod._edition_.files, dict(mod.settings))}
        for name, mod in runtime.reloader.running.mods.items()
    }
    own = runtime.reloader.disk.own_files
    return {"mods": mods, "game": _digest(own, (runtime.config.viewport, runtime.config.input))}


def _digest(files: Mapping[str, bytes], extra: object) -> str:
    """The same wherever the files lie, and whichever line ends a checkout gave them."""
    digest = hashlib.sha256(repr(extra).encode())
    for path, data in sorted(files.items()):
        if not (path.startswith("tests/") or path.endswith(".md")):
            data = data.replace(b"\r\n", b"\n")
            digest.update(f"{path}\0{len(data)}\0".encode(errors="replace") + data)
    return digest.hexdigest()


def mismatches(then: Provenance, now: Provenance) -> list[str]:
    found = []
    for name in then["mods"] | now["mods"]:
        old, new = then["mods"].get(name), now["mods"].get(name)
        if old and not new:
            found.append(f'The mod "{name}" {old["version"]} was running, and is not now.')
        elif new and not old:
            found.append(f'The mod "{name}" {new["version"]} is running now, and was not.')
        elif old and new and old["version"] != new["version"]:
            found.append(f'The mod "{name}" was {old["version"]}, and is now {new["version"]}.')
        elif old != new:
            found.append(f'The mod "{name}" has the same version, but other files or settings.')
    if then["game"] != now["game"]:
        found.append("The game's own scenes, viewport or input actions have changed.")
    return found


def unrepeatable(runtime: Runtime) -> list[Problem]:
    """For each mod that has one, its first use of unseeded chance or of the wall clock."""
    found = []
    for name, mod in runtime.reloader.running.mods.items():
        files = mod._edition_.files
        uses = (
            Problem(
                f"{what} differs from run to run. Use {advice}.",
                name,
                files.locate(path),
                line,
                code="unrepeatable",
            )
            for path, data in files.items()
            if path.endswith(".py") and not path.startswith("tests/")
            for line, what, advice in sorted(_uses(data))
        )
        if first := next(uses, None):
            found.append(first)
    return found


def _uses(source: bytes) -> Iterator[tuple[int, str, str]]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):  # a file that nothing imports
        return
    names: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                names[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    for node in nodes:
        if isinstance(node, ast.Call):
            head, dot, rest = ast.unparse(node.func).partition(".")
            called = names[head] + dot + rest if head in names else ""
            module, _, last = called.rpartition(".")
            advice = _UNREPEATABLE.get(called) or _UNREPEATABLE.get(module)
            if advice and not (last in _SEEDED_BY_ARGUMENT and (node.args or node.keywords)):
                yield node.lineno, f"{called}()", advice
