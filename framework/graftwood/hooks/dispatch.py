"""Call hooks.

pluggy's own loop cannot look up a key, await, or go on after an exception. So each hook builds
a chain for every key from what pluggy has registered, and runs it under the game's guard. A
property test holds the order and the results equal to pluggy's.
"""

import inspect
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

from graftwood.base.annotations import signature_of
from graftwood.base.faults import CAUGHT
from graftwood.base.ownership import owner_of
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.hooks.markers import HookSpec, Implementation, Marked, plain_key
from graftwood.hooks.registry import Plugin, Registry
from graftwood.scene.guard import Faults
from graftwood.scene.namespaces import is_reserved
from graftwood.scene.node import Node
from graftwood.scene.routines import current_routine

if TYPE_CHECKING:
    from _graftwood_hooks import HookCalls  # a game has its own in typings/
else:
    HookCalls = object

Arguments = dict[str, Any]
Observer = Callable[[str, Implementation, Arguments, Any], None]
_SKIPPED: Any = object()


class _Link(NamedTuple):
    impl: Implementation
    function: Callable[..., Any]
    call: Callable[[Arguments], Any]
    claims: bool
    registered: pluggy.HookImpl


class _Chain(NamedTuple):
    wrappers: list[_Link]
    links: list[_Link]


def _as_new_style(generator: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """A `hookwrapper` is sent a `Result`, which it may change, and returns nothing."""
    try:
        next(generator)
    except StopIteration:
        return None
    outcome = pluggy.Result((yield), None)
    try:
        yield generator.send(outcome)
    except StopIteration:
        return outcome.get_result()


def _bind(function: Callable[..., Any], offered: Iterable[str]) -> Callable[[Arguments], Any]:
    """A call of `function` with just the arguments that it names."""
    parameters = list(signature_of(function).parameters)
    names = [name for name in parameters if name in offered]
    if len(names) < 1 or names != parameters[: len(names)]:
        return lambda arguments: function(**{name: arguments[name] for name in names})
    pick = itemgetter(*names)
    if len(names) == 1:
        return lambda arguments: function(pick(arguments))
    return lambda arguments: function(*pick(arguments))


class Hook:
    """One hook of one game: `game.hook.<name>`."""

    def __init__(
        self, hooks: "Hooks", spec: HookSpec, registered: Sequence[pluggy.HookImpl]
    ) -> None:
        self._hooks, self._faults, self._spec = hooks, hooks._faults_, spec
        self._monitors = hooks._registry_.monitors
        ranked = [(*hooks._registry_.ranked(each, spec.name), each) for each in registered]
        self._impls = [(impl, each) for impl, _, _, each in sorted(ranked, key=itemgetter(1, 2))]
        parameters = spec.parameters
        self._names = parameters.keys()
        self._given = {n: p.default for n, p in parameters.items() if p.default is not p.empty}
        if "game" in parameters:
            self._given["game"] = hooks._game_
        self._awaitable, self._fold = spec.awaitable, spec.fold
        self._lists = spec.combine == "all" and spec.fold is None
        self._chains: dict[Hashable, _Chain] = {}

    @property
    def implementations(self) -> list[Implementation]:
        """In load order. Each has its `function`, `mod`, `keys`, `priority` and `wrapper`."""
        return [impl for impl, _ in self._impls]

    def is_heard(self, key: Hashable = None) -> bool:
        """Whether a call with this key would run any code. Asking is cheaper than calling."""
        wrappers, links = self._chains.get(key) or self._chain(key)
        return bool(links or wrappers or self._monitors)

    def winner(self, key: Hashable) -> Implementation | None:
        """For `combine="one"`, the implementation with a key that answers this one."""
        return next((link.impl for link in self._chain(key).links if link.claims), None)

    @property
    def keys(self) -> list[Hashable]:
        """The keys that some mod implements, such as the names of all behaviours."""
        impls = (impl for impl in self.implementations if not impl.wrapper)
        return list(dict.fromkeys(key for impl in impls for key in impl.keys))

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
        if self._monitors:
            self._before(chain, arguments)
        entered = self._enter(chain, arguments) if chain.wrappers else None
        results: list[Any] = []
        for link in chain.links:
            if only_while and not only_while():
                break
            result = self._run(link, arguments)
            if (result is not None or link.claims) and self._take(link, result, results, arguments):
                break
        return self._leave(chain, entered, results, arguments)

    async def _await(
        self, chain: _Chain, arguments: Arguments, only_while: Callable[[], bool] | None
    ) -> Any:
        routine = await current_routine()
        routine._mods_.update(link.impl.mod for link in (*chain.wrappers, *chain.links))
        self._before(chain, arguments)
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
        return self._leave(chain, entered, results, arguments)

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
        if self._hooks._observer_:
            self._hooks._observer_(self._spec.name, link.impl, arguments, result)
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
        if result is None or (self._spec.answer and not self._is_sound(link, result)):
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
            generator = _as_new_style(generator) if link.impl.hookwrapper else generator
            try:
                if next(generator, _SKIPPED) is _SKIPPED:
                    raise GraftwoodError(link.impl.problem("a wrapper must always yield once."))
                entered.append((link, generator))
            except CAUGHT as error:
                self._caught(error, link, arguments)
        return entered

    def _leave(
        self,
        chain: _Chain,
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
                raise GraftwoodError(link.impl.problem("a wrapper must yield only once."))
            except StopIteration as stop:
                self._note(link, self._faults.swaps)
                if stop.value is None:
                    result = result if self._fold or self._lists else None
                elif self._lists or not self._spec.answer or self._is_sound(link, stop.value):
                    result = stop.value
            except CAUGHT as error:
                self._caught(error, link, arguments)
        for monitor in self._monitors:
            self._tell(monitor.after, pluggy.Result(result, None), *self._call_of(chain, arguments))
        return result

    def _is_sound(self, link: _Link, answer: Any) -> bool:
        assert self._spec.answer
        test, wanted = self._spec.answer
        if self._faults.call(test, answer):
            return True
        problem = link.impl.problem(
            f'"{self._spec.name}" answered {answer!r:.40}, which was ignored. '
            f"Return {wanted}, or None.",
            "bad-answer",
        )
        problem = replace(problem, warning=self._spec.lenient)
        self._faults.problems.add(problem, key=(problem.file, problem.line))
        return False

    # Call monitoring

    def _before(self, chain: _Chain, arguments: Arguments) -> None:
        for monitor in self._monitors:
            self._tell(monitor.before, *self._call_of(chain, arguments))

    def _call_of(self, chain: _Chain, arguments: Arguments) -> tuple[object, ...]:
        """As pluggy tells it to a monitor, where the last implementation listed runs first."""
        links = reversed([*chain.wrappers, *chain.links])
        return self._spec.name, [link.registered for link in links], dict(arguments)

    def _tell(self, monitor: Callable[..., object], *args: object) -> None:
        if owner_of(monitor):
            self._faults.call(monitor, *args)
        else:
            monitor(*args)

    def _chain(self, key: Hashable) -> _Chain:
        given = key if type(key) is tuple else (key,)
        wide = [k for each in given for k in (each.__mro__ if isinstance(each, type) else (each,))]
        wanted, combine = [plain_key(each) for each in wide], self._spec.combine
        ranked = []
        for index, (impl, registered) in enumerate(self._impls):
            matches = [wanted.index(each) for each in impl.keys if each in wanted]
            if matches or not impl.keys:
                stage = 1 if impl.trylast else -impl.tryfirst
                closeness = min(matches, default=-1) if combine == "one" else 0
                order = index if combine == "all" or impl.trylast else -index
                if self._spec not in impl.calls:
                    impl.calls.clear()
                    impl.calls[self._spec] = _bind(impl.function, self._names)
                call, claims = impl.calls[self._spec], combine == "one" and impl.keys
                link = _Link(impl, impl.function, call, bool(claims), registered)
                ranked.append(((-impl.priority, stage, closeness, order), link))
        links = [link for _, link in sorted(ranked, key=itemgetter(0))]
        self._chains[key] = chain = _Chain(
            [link for link in links if link.impl.wrapper],
            [link for link in links if not link.impl.wrapper],
        )
        return chain


class Hooks(HookCalls):
    """`game.hook`: each attribute is a `Hook`."""

    def __init__(self, game: object, faults: Faults, specs: Mapping[str, HookSpec]) -> None:
        self._game_, self._faults_ = game, faults
        self._registry_ = Registry(self._call_)
        self._observer_: Observer | None = None
        """Told of each implementation that returns, with its hook, arguments and result."""
        self._update_(specs, {})

    def _find_(self, name: str) -> Hook:
        specs = self._registry_.specs if name != "_registry_" else {}
        found = name[1:-1] if is_reserved(name) and name not in specs else name
        if found not in specs:
            raise AttributeError(f'there is no hook "{name}"', name=name, obj=self)
        registered = getattr(self._registry_.hook, found).get_hookimpls()
        hook = vars(self)[name] = Hook(self, specs[found], registered)
        return hook

    if not TYPE_CHECKING:  # so that a type checker can tell a misspelt hook
        __getattr__ = _find_

    def __dir__(self) -> list[str]:
        return [name for name in self._registry_.specs if not is_reserved(name)]

    def _update_(self, specs: Mapping[str, HookSpec], plugins: dict[str, Plugin]) -> list[Problem]:
        for name in [name for name, hook in vars(self).items() if isinstance(hook, Hook)]:
            delattr(self, name)
        return self._registry_.update(specs, plugins)

    def _call_(
        self, name: str, registered: Sequence[pluggy.HookImpl], arguments: Mapping[str, Any]
    ) -> Any:
        """A call through `game.plugin_manager.hook`, which may leave out or add implementations."""
        return Hook(self, self._registry_.specs[name], registered)(**arguments)


def new_losing_claims(hooks: Hooks, now: Marked, before: Marked) -> Iterator[str]:
    """Say so when an edit claims a key of a hook with one winner, and another mod wins it."""
    old = {(impl.hook, key) for impl in before.impls for key in impl.keys}
    for impl in now.impls:
        hook = None if impl.wrapper or not impl.keys else getattr(hooks, impl.hook, None)
        for key in impl.keys if hook else ():
            winner = hook.winner(key) if hook and (impl.hook, key) not in old else None
            if winner and winner.mod != now.mod:
                yield (
                    f'"{key}" of {impl.hook} goes to {winner.mod}, not {now.mod}. To replace '
                    f'it, add "{winner.mod}" to `requires`, or give yours a higher priority'
                )
