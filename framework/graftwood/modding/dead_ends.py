"""Warn of what the running mods declare in vain: a hook key that no call has, an input action
that another mod declares otherwise, and a misnamed file. They are judged at each change.
"""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

from graftwood.base.problems import Problem, suggest
from graftwood.base.typos import folded, typo_among, typo_of
from graftwood.hooks.markers import HookSpec, Implementation
from graftwood.modding.installation import Installation
from graftwood.modding.loading.oversights import code_files, syntax_nodes
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.files import Files
from graftwood.scene.names import mod_of, type_name
from graftwood.scenefile.patches import PATCH_FILE

_DATA = (".toml", ".txt", ".csv", ".json", ".tmx", ".tmj")
_LARGEST_DATA = 20_000
"""Bytes. Larger files are maps and sprite sheets, which would be slow to search."""
_words_by_edition: WeakKeyDictionary[Edition, "_Words"] = WeakKeyDictionary()
_misnamed_by_edition: WeakKeyDictionary[Edition, list[Problem]] = WeakKeyDictionary()


def dead_ends(new: Installation) -> Iterator[Problem]:
    misnamed: list[Problem] = []
    for edition in new.plan.editions.values():
        if edition not in _misnamed_by_edition:
            _misnamed_by_edition[edition] = list(_misnamed_files(edition))
        misnamed += _misnamed_by_edition[edition]
    for problem in (*_Keys(new).problems(), *_action_clashes(new), *misnamed):
        yield replace(problem, warning=True)


def _action_clashes(new: Installation) -> Iterator[Problem]:
    declared: dict[str, tuple[str, tuple[str, ...]]] = {}
    for name, edition in new.plan.with_extras.items():
        for action, controls in edition.manifest.input.items():
            other, theirs = declared.get(action, (name, controls))
            declared[action] = name, controls
            if set(theirs) != set(controls) and action not in new.config.input:
                message = (
                    f'"{other}" declares the action "{action}" too, with {_listed(theirs)}. Only '
                    f"this mod's {_listed(controls)} work, for both. Rename the action in one of "
                    "them, or choose its controls under [tool.graftwood.input] in pyproject.toml."
                )
                yield edition.manifest.problem(message, action, "clash")


def _misnamed_files(edition: Edition) -> Iterator[Problem]:
    """A patch, a scene or code under a name that is not read, where the right name is absent."""
    files = edition.files
    names = {path.casefold() for path in files}
    found = {}
    for path, data in files.items():
        name = path.casefold()
        if PATCH_FILE not in names and re.fullmatch(r"_?patch(es|s)?(\.tom?l|\.tmol|\.txt)*", name):
            if re.search(rb"(?m)^\[+(scene|defaults|settings|assets)\b", data):
                found[path] = f"Name it {PATCH_FILE}."
        elif "__init__.py" not in names and re.fullmatch(r"_*(init|main|mod)_*\.py(\.txt)?", name):
            found[path] = "Name it __init__.py."
        elif re.fullmatch(r"scene/.*\.toml|scenes/.*\.toml\.txt", name) and b"[[node]]" in data:
            found[path] = "A scene is scenes/NAME.toml."
    for path, advice in found.items():
        if not any(path.encode() in source for source in code_files(files).values()):
            message, mod = f"nothing reads this file. {advice}", edition.manifest.id
            yield Problem(message, mod, files.locate(path), code="unused-file")


def _listed(controls: tuple[str, ...]) -> str:
    return str(list(controls)).replace("'", '"')


class _Keys:
    def __init__(self, new: Installation) -> None:
        self._new, self._plan = new, new.plan
        marks = (mod._marked_ for mod in new.plan.mods.values())
        self._keyed = [impl for marked in marks for impl in marked.impls if impl.keys]

    def problems(self) -> Iterator[Problem]:
        keyless: dict[HookSpec, bool] = {}
        for impl in self._keyed:
            if (spec := self._plan.specs.get(impl.hook)) is None:
                continue
            if spec not in keyless:
                keyless[spec] = self._has_no_key(spec)
            if keyless[spec]:
                yield impl.problem(
                    f'"{spec.name}" is called with no key, so this never runs. Remove `key=`, and '
                    "test the arguments in the function.",
                    "unknown-key",
                )
                continue
            for key in impl.written_keys:
                if advice := self._advice(key, impl, spec):
                    message = f'no call of "{spec.name}" has the key "{key}".{advice}'
                    yield impl.problem(message, "unknown-key")

    def _has_no_key(self, spec: HookSpec) -> bool:
        """A mod's hook that does not say is judged by its calls, its own mod's first."""
        if spec.keys is not None or spec.mod is None:
            return spec.keys == ()
        is_called = False
        for edition in (self._plan.editions[spec.mod], *self._plan.editions.values()):
            for source in code_files(edition.files).values():
                uses = _uses(source, spec.name) if spec.name.encode() in source else ()
                if any(uses):
                    return False
                is_called |= bool(uses)
        return is_called

    def _advice(self, key: str, impl: Implementation, spec: HookSpec) -> str:
        """What to do about a key that is wrong, or else nothing."""
        kind, mod = spec.keys, mod_of(key)
        if isinstance(kind, tuple):
            return _unless_among(key, [str(each) for each in kind])
        if kind in ("scenes", "types"):
            if mod and mod not in self._plan.mods:  # it may be optional
                return _did_you_mean(
                    typo_of(key, self._scenes if kind == "scenes" else self._types)
                )
            return _unless_among(key, self._scenes if kind == "scenes" else self._types)
        if kind == "any":
            return ""
        if kind == "mods":
            return _did_you_mean(typo_of(key, self._plan.mods))
        if kind or (impl.wrapper and spec.combine == "one"):
            others = (i for i in self._keyed if i.hook == (kind or impl.hook) and not i.wrapper)
            return _did_you_mean(typo_of(key, (k for i in others for k in i.written_keys)))
        if any(words.has(key) for words in self._all_words):
            return ""
        close = typo_among(key, self._words)
        if close and spec.combine == "one" and folded(close) == folded(key):
            return ""  # as scenes write behaviours
        return _did_you_mean(close)

    @cached_property
    def _scenes(self) -> set[str]:
        return {*self._new.scenes(), self._new.config.main_scene}

    @cached_property
    def _types(self) -> set[str]:
        catalog = self._new.catalog
        classes = filter(None, map(catalog.find, catalog.names(lambda cls: True)))
        return {type_name(base) for cls in classes for base in cls.__mro__}

    @cached_property
    def _all_words(self) -> list["_Words"]:
        for edition in self._plan.editions.values():
            if edition not in _words_by_edition:
                _words_by_edition[edition] = _Words(edition.files)
        editions = self._plan.editions.values()
        return [_Words(self._new.own_files), *map(_words_by_edition.__getitem__, editions)]

    @cached_property
    def _words(self) -> dict[str, str]:
        words: dict[str, str] = {}
        for more in self._all_words:
            words |= more.by_folded_form
        return words


def _unless_among(key: str, known: Collection[str]) -> str:
    return "" if key in known else suggest(key, known) or " Correct it, or remove it."


def _did_you_mean(close: str | None) -> str:
    return f' Did you mean "{close}"?' if close else ""


class _Words:
    """All in some files that could be passed as a key. A file is split only if it must be."""

    def __init__(self, files: Files) -> None:
        self._texts = [(data, True) for data in code_files(files).values()]
        for path, data in files.items():
            if path.endswith(_DATA) and (len(data) <= _LARGEST_DATA or path.endswith(".toml")):
                self._texts.append((data, False))
        self._has: dict[str, bool] = {}

    def has(self, word: str) -> bool:
        if word not in self._has:
            spelt = word.encode(errors="replace")
            texts = (text for text in self._texts if spelt in text[0] or b"\0" in text[0])
            self._has[word] = any(word in _words_of(*text) for text in texts)
        return self._has[word]

    @cached_property
    def by_folded_form(self) -> dict[str, str]:
        return {folded(word): word for text in self._texts for word in _words_of(*text)}


@lru_cache(maxsize=1024)
def _words_of(data: bytes, is_code: bool) -> dict[str, None]:
    text = data.replace(b"\0", b"").decode(errors="replace")
    if is_code:  # its strings, but for those of the markers
        text = re.sub(r"@[\w.]*hookimpl\((?:[^()]|\([^()]*\))*\)", "", text)
    found = re.findall(r"""["']([\w:-][\w: -]{1,40})["']""" if is_code else r"[^\W\d][\w:-]+", text)
    return dict.fromkeys(found)


@lru_cache(maxsize=256)
def _uses(source: bytes, hook: str) -> tuple[bool, ...]:
    """For each place where a file gets at the hook, whether it could be passing a key there."""
    plain = re.search(rb"""(?m)^[^\n#"']*\.%b\(\s*key=""" % re.escape(hook.encode()), source)
    if plain and not any(source.count(quote * 3, 0, plain.start()) % 2 for quote in (b'"', b"'")):
        return (True,)  # one is enough, and parsing is slow
    nodes = syntax_nodes(source)
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    uses = [
        node not in calls or any(each.arg in ("key", None) for each in calls[node].keywords)
        for node in nodes
        if isinstance(node, ast.Attribute) and node.attr == hook
    ]
    by_name = (call for call in calls.values() if ast.unparse(call.func) == "getattr")
    return (*uses, *(True for call in by_name if "hook" in ast.unparse(call)))
