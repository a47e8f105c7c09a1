"""Write the types of `game.hook` calls for editors, from the source of each `@hookspec`.

No mod is run. The engine's own are in `hooks/calls.pyi`, and `python -m graftwood.toolkit.stubs`
writes that again.
"""

import ast
import builtins
import importlib.util
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graftwood.base.files import write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.config import CONFIG_FILE
from graftwood.game import Game, runtime_of
from graftwood.modding.loading.oversights import code_files, syntax_nodes
from graftwood.modding.sources.edition import Edition
from graftwood.runtime import SPEC_MODULES, builtin_specs

STUB_FILE = "typings/_graftwood_hooks.pyi"
ENGINE_STUB = Path(__file__).parents[1] / "hooks/calls.pyi"
CHECKER_SETTINGS = """
[tool.mypy]
files = ["."]
exclude = ["(^|/)tests/", "^venv/"]
mypy_path = "typings"
explicit_package_bases = true
check_untyped_defs = true

[tool.pyright]
include = ["mods"]
reportPossiblyUnboundVariable = false  # as a name from an optional mod is
"""
_ANY = "typing.Any"
_ALWAYS = ("collections.abc", "graftwood.hooks.dispatch", "typing")
_HEAD = """\
# {how}
# fmt: off
# ruff: noqa
# mypy: disable-error-code="override, type-arg"
# pyright: reportIncompatibleMethodOverride=false
"""
_CALL = """
class _{name}(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
{arguments}        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> {result}:
        {doc}
"""


class _SpecFile(NamedTuple):
    """A file that may declare hooks. A type checker cannot import it if `module` is empty."""

    data: bytes
    module: str
    package: str


def write_stub(folder: Path, editions: Iterable[Edition]) -> Path:
    """The file is left alone if it is up to date."""
    sources: list[_SpecFile] = []
    for edition in editions:
        place = f"mods/{edition.manifest.id}"
        is_seen = Path(edition.files.root) == folder / place
        sources += _sources(code_files(edition.files), f"{place}/" if is_seen else None)
    path, data = folder / STUB_FILE, _game_stub(sources)
    with suppress(OSError):
        if path.read_bytes().replace(b"\r\n", b"\n") == data:
            return path
    write_atomically(path, data)
    return path


def keep_stub_fresh(game: Game) -> None:
    """If the game has the file, write it now and after each change that bears on a mod's hooks."""
    reloader, written_for = runtime_of(game).reloader, None

    def refresh(swap: object = None) -> None:
        nonlocal written_for
        if reloader.running.specs != written_for and (game.folder / STUB_FILE).is_file():
            written_for = reloader.running.specs
            offers = reloader.offered | reloader.running.editions
            with suppress(GraftwoodError):  # a player's copy may be read-only
                write_stub(game.folder, offers.values())

    refresh()
    runtime_of(game).on_swap.append(refresh)


def add_editor_files(files: dict[str, bytes]) -> None:
    """Give the files of a new game its stub, and the settings for mypy and pyright."""
    code = {p: data for p, data in files.items() if p.endswith(".py") and "/tests/" not in p}
    files[STUB_FILE] = _game_stub(_sources(code, ""))
    files[CONFIG_FILE] += CHECKER_SETTINGS.encode()


def _sources(files: Mapping[str, bytes], prefix: str | None) -> Iterator[_SpecFile]:
    for path, data in files.items():
        if b"hookspec" in data.replace(b"\0", b""):
            parts = [] if prefix is None else (prefix + path).removesuffix(".py").split("/")
            module = ".".join(parts).removesuffix(".__init__")
            yield _SpecFile(data, module, ".".join(parts[:-1]))


def _game_stub(sources: Iterable[_SpecFile]) -> bytes:
    how = "Written by `graftwood stubs`, and kept up to date by `graftwood run`. Do not edit it."
    base = "graftwood.hooks.calls.EngineHookCalls"
    return _stub(sources, how, f"HookCalls({base})", ["graftwood.hooks.calls"]).encode()


def engine_stub() -> str:
    specs = filter(None, map(importlib.util.find_spec, SPEC_MODULES))
    sources = [_SpecFile(Path(s.origin or "").read_bytes(), s.name, s.parent or "") for s in specs]
    how = "Written by `python -m graftwood.toolkit.stubs`. Do not edit it."
    return _stub(sources, how, "EngineHookCalls", [])


def _stub(sources: Iterable[_SpecFile], how: str, heading: str, modules: list[str]) -> str:
    imports, calls = {*_ALWAYS, *modules}, {}
    for source in sources:
        names = _Names(source, imports)
        for function, options in _specs(source):
            calls[function.name] = _call(function, options, names)
    members = []
    for name in sorted(calls):
        is_engines = name in builtin_specs()
        ignore = "  # type: ignore" if modules and is_engines else ""  # a mod has kept the name
        members.append(f"    {name}: _{name}{ignore}\n")
        if not modules and builtin_specs()[name].since:
            members.append(f"    _{name}_: _{name}\n")
    return "".join(
        [
            _HEAD.format(how=how),
            *(f"import {module}\n" for module in sorted(imports)),
            *(calls[name] for name in sorted(calls)),
            f"\nclass {heading}:\n",
            *(members or ["    pass\n"]),
        ]
    )


Def = ast.FunctionDef | ast.AsyncFunctionDef


def _specs(source: _SpecFile) -> Iterator[tuple[Def, dict[str | None, object]]]:
    for node in syntax_nodes(source.data):
        for marker in node.decorator_list if isinstance(node, Def) else ():
            if "hookspec" in ast.unparse(getattr(marker, "func", marker)).lower():
                keywords = marker.keywords if isinstance(marker, ast.Call) else []
                assert isinstance(node, Def)
                yield node, {each.arg: getattr(each.value, "value", None) for each in keywords}


def _call(function: Def, options: Mapping[str | None, object], names: "_Names") -> str:
    arguments = function.args.args
    types = {each.arg: names.qualified(each.annotation) for each in arguments}
    optional = {"game", *(each.arg for each in arguments[::-1][: len(function.args.defaults)])}
    answer = names.qualified(function.returns)
    if fold := options.get("fold"):
        result = types.get(str(fold), _ANY)
    elif options.get("combine", "all") != "all" or options.get("firstresult"):
        result = _ANY if answer == "None" else f"{answer.removesuffix(' | None')} | None"
    else:
        result = f"list[{_ANY if answer == 'None' else answer.removesuffix(' | None')}]"
    if isinstance(function, ast.AsyncFunctionDef):
        result = f"collections.abc.Coroutine[{_ANY}, {_ANY}, {result}]"
    lines = (f"        {n}: {kind}{' = ...' * (n in optional)},\n" for n, kind in types.items())
    doc = (ast.get_docstring(function) or "").replace("\\", "\\\\").replace('"""', "'''")
    doc = "\n".join(f"        {line}".rstrip() for line in doc.splitlines()).strip()
    doc = f'"""{doc} """'.replace('. """', '."""') if doc else "..."
    return _CALL.format(name=function.name, arguments="".join(lines), result=result, doc=doc)


class _Names(ast.NodeTransformer):
    """Rewrites one file's annotations with full names, and notes the modules that those need."""

    def __init__(self, source: _SpecFile, imports: set[str]) -> None:
        self._imports = imports
        self._origins: dict[str, tuple[str, str]] = {}
        """For each name in the file: a module, and its name there, which is empty for itself."""
        nodes = syntax_nodes(source.data)
        for node in getattr(nodes[0], "body", ()) if nodes else ():
            targets = (node, getattr(node, "target", None), *getattr(node, "targets", ()))
            for name in (getattr(t, "name", None) or getattr(t, "id", None) for t in targets):
                if name := getattr(name, "id", name):
                    self._origins[name] = source.module, name
        for node in nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                if isinstance(node, ast.ImportFrom):
                    module = "." * node.level + (node.module or "")
                    try:
                        module = importlib.util.resolve_name(module, source.package)
                    except ImportError:
                        module = ""
                    self._origins[alias.asname or alias.name] = module, alias.name
                else:
                    self._origins[alias.asname or alias.name] = alias.name, ""

    def qualified(self, annotation: ast.expr | None) -> str:
        try:
            text = ast.unparse(annotation) if annotation else "_"
            return ast.unparse(self.visit(ast.parse(text, mode="eval")))
        except (LookupError, SyntaxError):
            return _ANY

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if ast.unparse(node.value).endswith("Literal"):
            return ast.Subscript(self.visit(node.value), node.slice)
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if isinstance(node.value, str):
            quoted: ast.AST = self.visit(ast.parse(node.value, mode="eval").body)
            return quoted
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self._origins and node.id != "_" and hasattr(builtins, node.id):
            return node
        module, name = self._origins[node.id]
        if not module:
            raise LookupError(node.id)
        self._imports.add(module)
        return ast.Name(f"{module}.{name}".rstrip("."))


if __name__ == "__main__":
    ENGINE_STUB.write_text(engine_stub(), "utf-8", newline="\n")
