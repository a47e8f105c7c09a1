"""Call hooks.

pluggy's own loop cannot look up a key, await, or go on after an exception. So each hook keeps a
ready chain for every key, and runs it under the game's guard. A property test holds the order
and the results equal to pluggy's.
"""

import inspect
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from graftwood.base.faults import CAUGHT, Faults
from graftwood.base.problems import GraftwoodError
from graftwood.hooks.markers import Impl, Marked, Spec, plain_key
from graftwood.hooks.validation import refusal
from graftwood.scene.node import Node
from graftwood.scene.routines import current_routine

if TYPE_CHECKING:
    from graftwood.game import Game

Arguments = dict[str, Any]
Observer = Callable[[str, Impl, Arguments, Any], None]
_SKIPPED: Any = object()


class _Link(NamedTuple):
    impl: Impl
    function: Callable[..., Any]
    call: Callable[[Arguments], Any]
    claims: bool


class _Chain(NamedTuple):
    wrappers: list[_Link]
    links: list[_Link]


def _bind(function: Callable[..., Any], offered: Iterable[str]) -> Callable[[Arguments], Any]:
    """A call of `function` with just the arguments that it names."""
    parameters = list(inspect.signature(function).parameters)
    names = [name for name in parameters if name in offered]
    if len(names) < 1 or names != parameters[: len(names)]:
        return lambda arguments: function(**{name: arguments[name] for name in names})
    pick = itemgetter(*names)
    if len(names) == 1:
        return lambda arguments: function(pick(arguments))
    return lambda arguments: function(*pick(arguments))


class Hook:
    """One hook of one game: `game.hook.<name>`."""

    def __init__(self, hooks: "Hooks", spec: Spec, impls: list[Impl]) -> None:
        self._hooks, self._faults, self._spec, self._impls = hooks, hooks._faults, spec, impls
        parameters = inspect.signature(spec.function).parameters
        self._names = parameters.keys()
        self._given = {n: p.default for n, p in parameters.items() if p.default is not p.empty}
        if "game" in parameters:
            self._given["game"] = hooks._game
        self._awaitable, self._fold = spec.awaitable, spec.fold
        self._lists = spec.combine == "all" and spec.fold is None
        self._chains: dict[Hashable, _Chain] = {}

    @property
    def keys(self) -> list[Hashable]:
        """The keys that some mod implements, such as the names of all behaviours."""
        return list(dict.fromkeys(k for impl in self._impls if not impl.wrapper for k in impl.keys))

    def __call__(
        self,
        *,
        key: Hashable = None,
        only_while: Callable[[], bool] | None = None,
        **arguments: Any,
    ) -> Any:
        """Call the implementations of `key`, and those with no key. `game` need not be passed.

        A class as `key` stands for its bases too, and a tuple for each of its keys. Once
        `only_while()` is false, the remaining implementations are left out.
        """
        if self._given:
            arguments = self._given | arguments
        if arguments.keys() != self._names:
            raise GraftwoodError(
                f'the hook "{self._spec.name}" takes {", ".join(self._names) or "nothing"}, '
                f"by name; it was given {', '.join(arguments) or 'nothing'}."
            )
        chain = self._chains.get(key) or self._chain(key)
        if self._awaitable:
            return self._await(chain, arguments, only_while)
        entered = self._enter(chain, arguments) if chain.wrappers else None
        results: list[Any] = []
        for link in chain.links:
            if only_while and not only_while():
                break
            result = self._run(link, arguments)
            if (result is not None or link.claims) and self._take(link, result, results, arguments):
                break
        return self._leave(entered, results, arguments)

    async def _await(
        self, chain: _Chain, arguments: Arguments, only_while: Callable[[], bool] | None
    ) -> Any:
        routine = await current_routine()
        routine._mods.update(link.impl.mod for link in (*chain.wrappers, *chain.links))
        entered = self._enter(chain, arguments)
        results: list[Any] = []
        for link in chain.links:
            if only_while and not only_while():
                break
            completed = self._faults.completed.get(link.function)
            result = self._run(link, arguments)
            if inspect.iscoroutine(result):
                self._note(link, completed)
                try:
                    result = await result
                    self._note(link, self._faults.swaps)
                except GeneratorExit:  # the routine is being cancelled
                    raise
                except CAUGHT as error:
                    result = self._caught(error, link, arguments)
            if self._take(link, result, results, arguments):
                break
        return self._leave(entered, results, arguments)

    def _note(self, link: _Link, completed: int | None) -> None:
        """Making a coroutine is not yet completing it."""
        if completed is None:
            self._faults.completed.pop(link.function, None)
        else:
            self._faults.completed[link.function] = completed

    def _run(self, link: _Link, arguments: Arguments) -> Any:
        faults = self._faults
        if faults.off and faults.is_off(link.function, self._subject(arguments)):
            return _SKIPPED
        try:
            result = link.call(arguments)
        except CAUGHT as error:
            return self._caught(error, link, arguments)
        if not link.impl.wrapper:
            faults.completed[link.function] = faults.swaps
        if self._hooks._observer:
            self._hooks._observer(self._spec.name, link.impl, arguments, result)
        return result

    def _caught(self, error: BaseException, link: _Link, arguments: Arguments) -> Any:
        self._faults.caught(error, link.function, self._subject(arguments))

    def _subject(self, arguments: Arguments) -> Node | None:
        """The node that a failing implementation is switched off for: the first node passed."""
        return next((arguments[n] for n in self._names if isinstance(arguments[n], Node)), None)

    def _take(self, link: _Link, result: Any, results: list[Any], arguments: Arguments) -> bool:
        """Combine one result. True ends the call."""
        if result is _SKIPPED:
            return False
        if result is None:
            return link.claims
        if self._fold:
            arguments[self._fold] = result
            return False
        results.append(result)
        return not self._lists

    def _enter(
        self, chain: _Chain, arguments: Arguments
    ) -> list[tuple[_Link, Generator[Any, Any, Any]]]:
        entered = []
        for link in chain.wrappers:
            generator = self._run(link, arguments)
            if generator is None or generator is _SKIPPED:
                continue
            try:
                if next(generator, _SKIPPED) is _SKIPPED:
                    raise refusal(link.function, link.impl.mod, "a wrapper must always yield once.")
                entered.append((link, generator))
            except CAUGHT as error:
                self._caught(error, link, arguments)
        return entered

    def _leave(
        self,
        entered: list[tuple[_Link, Generator[Any, Any, Any]]] | None,
        results: list[Any],
        arguments: Arguments,
    ) -> Any:
        if self._fold:
            result = arguments[self._fold]
        else:
            result = results if self._lists else results[0] if results else None
        for link, generator in reversed(entered) if entered else ():
            try:
                generator.send(result)
                raise refusal(link.function, link.impl.mod, "a wrapper must yield only once.")
            except StopIteration as stop:
                self._note(link, self._faults.swaps)
                if stop.value is not None or not (self._fold or self._lists):
                    result = stop.value
            except CAUGHT as error:
                self._caught(error, link, arguments)
        return result

    def _chain(self, key: Hashable) -> _Chain:
        given = key if type(key) is tuple else (key,)
        wide = [k for each in given for k in (each.__mro__ if isinstance(each, type) else (each,))]
        wanted, combine = [plain_key(each) for each in wide], self._spec.combine
        ranked = []
        for index, impl in enumerate(self._impls):
            matches = [wanted.index(each) for each in impl.keys if each in wanted]
            if matches or not impl.keys:
                closeness = min(matches, default=-1) if combine == "one" else 0
                ranked.append(
                    (-impl.priority, closeness, index if combine == "all" else -index, impl)
                )
        ranked.sort(key=itemgetter(0, 1, 2))
        links = [
            _Link(
                impl,
                impl.function,
                _bind(impl.function, self._names),
                combine == "one" and bool(impl.keys),
            )
            for *_, impl in ranked
        ]
        self._chains[key] = chain = _Chain(
            [link for link in links if link.impl.wrapper],
            [link for link in links if not link.impl.wrapper],
        )
        return chain


class Hooks:
    """`game.hook`: each attribute is a `Hook`."""

    def __init__(
        self, game: "Game", faults: Faults, specs: Mapping[str, Spec], mods: list[Marked]
    ) -> None:
        self._game, self._faults, self._specs, self._mods = game, faults, specs, mods
        self._observer: Observer | None = None
        """Told of each implementation that returns, with its hook, arguments and result."""

    def __getattr__(self, name: str) -> Hook:
        if name.startswith("_") or name not in self._specs:
            raise AttributeError(f'there is no hook "{name}"')
        impls = [impl for mod in self._mods for impl in mod.impls if impl.hook == name]
        hook = vars(self)[name] = Hook(self, self._specs[name], impls)
        return hook

    def _new_losing_claims(self, now: Marked, before: Marked) -> Iterator[str]:
        """Say so when an edit claims a key of a hook with one winner, and another mod wins it."""
        old = {(impl.hook, key) for impl in before.impls for key in impl.keys}
        for impl in now.impls:
            spec = self._specs.get(impl.hook)
            for key in impl.keys if spec and spec.combine == "one" and not impl.wrapper else ():
                if (impl.hook, key) not in old:
                    links = getattr(self, impl.hook)._chain(key).links
                    winner = next(link.impl.mod for link in links if link.claims)
                    if winner != now.mod:
                        yield (
                            f'"{key}" of {impl.hook} goes to {winner}, not {now.mod}. To replace '
                            f'it, add "{winner}" to `requires`, or give yours a higher priority'
                        )

    def __dir__(self) -> list[str]:
        return list(self._specs)
