"""A pluggy user's habits work, and calls agree with pluggy's own wherever the manual says so."""

import shutil
import tempfile
from pathlib import Path
from types import ModuleType

import pluggy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graftwood import Game, GraftwoodError
from tests.helpers import edit, line_of

HEAD = """\
import pluggy
hookspec, hookimpl = pluggy.HookspecMarker("graftwood"), pluggy.HookimplMarker("graftwood")
"""
BODIES = {
    "": "log.append({name!r})\n    return {answer}",
    "wrapper=True": "log.append('<{name}')\n    got = yield\n    log.append(('{name}>', got))\n"
    "    return got if {answer} == None else [got, {answer}]",
    "hookwrapper=True": "log.append('<{name}')\n    outcome = yield\n"
    "    log.append(('{name}>', outcome.get_result()))\n"
    "    if {answer} != None: outcome.force_result([{answer}])",
}
IMPLEMENTATIONS = st.tuples(
    st.sampled_from(["", "", *BODIES]),
    st.sampled_from(["", "tryfirst=True", "trylast=True"]),
    st.sampled_from([None, 0, 1, "extra", "own"]),
)


def source(mod, described):
    text = HEAD
    for index, (style, place, answer) in enumerate(described):
        name, options = f"{mod}_{index}", ", ".join(filter(None, [style, place]))
        text += f"@hookimpl(specname='probe', {options})\ndef {name}(log, extra, own=5):\n"
        text += f"    {BODIES[style].format(name=name, answer=answer)}\n"
    return text


@settings(max_examples=120)
@given(st.lists(st.lists(IMPLEMENTATIONS, max_size=3), min_size=1, max_size=3), st.booleans())
def test_calls_equal_pluggys_own(mods, firstresult):
    spec = f"{HEAD}@hookspec(firstresult={firstresult})\ndef probe(log, extra, unused): ..."
    with tempfile.TemporaryDirectory() as folder:
        sources = {"base": spec} | {f"m{n}": source(f"m{n}", each) for n, each in enumerate(mods)}
        for name, text in sources.items():
            (home := Path(folder, "mods", name)).mkdir(parents=True)
            needs = "" if name == "base" else 'requires = "base"'
            (home / "mod.toml").write_text(f'id = "{name}"\nversion = "1"\n{needs}')
            (home / "__init__.py").write_text(text)
        with Game(folder, strict=True) as game:
            theirs = pluggy.PluginManager("graftwood")
            theirs.add_hookspecs(game.mods["base"].module)
            functions = [each.function for each in game.hook.probe.implementations]
            assert len(functions) == sum(map(len, mods))
            if not firstresult:  # load order, where pluggy runs the last registered first
                last = [f for f in functions if f.graftwood_impl["trylast"]]
                functions = [f for f in reversed(functions) if f not in last] + last
            for function in functions:
                plugin = ModuleType(function.__name__)
                plugin.function = function
                theirs.register(plugin)

            def outcome(hook):
                return hook.probe(log=(log := []), extra=2, unused=0), log

            assert outcome(game.hook) == outcome(game.plugin_manager.hook) == outcome(theirs.hook)


@pytest.fixture
def plugged(write_mod, start):
    def plugged(**mods):
        write_mod("base", f"{HEAD}@hookspec\ndef tell(word): ...")
        for name, text in mods.items():
            write_mod(name, HEAD + text, 'requires = "base"')
        return start(strict=True, record=True)

    return plugged


TELL = "@hookimpl\ndef tell(word): return word + '!'\n"


def test_the_manager_lists_the_running_mods_through_reloads_and_removal(plugged, folder):
    game = plugged(a=TELL, b=TELL)
    manager = game.plugin_manager

    edit(folder / "mods/a/__init__.py", "!", "?")
    shutil.rmtree(folder / "mods/b")
    game.refresh()

    assert isinstance(manager, pluggy.PluginManager)
    assert dict(manager.list_name_plugin()) == {id: mod.module for id, mod in game.mods.items()}
    assert [each.plugin_name for each in manager.hook.tell.get_hookimpls()] == ["a"]
    assert manager.hook.tell(word="x") == ["x?"]


def test_a_subset_caller_leaves_a_mod_out(plugged):
    game = plugged(a=TELL, b=TELL.replace("!", "?"))

    call = game.plugin_manager.subset_hook_caller("tell", [game.mods["a"].module])

    assert call(word="x") == ["x?"]


def test_a_monitor_sees_every_call_across_reload_load_and_rewind_until_undone(plugged, folder):
    game, seen = plugged(a=TELL), []
    undo = game.plugin_manager.add_hookcall_monitoring(
        lambda name, impls, arguments: None,
        lambda outcome, name, impls, arguments: seen.append((name, outcome.get_result())),
    )
    edit(folder / "mods/a/__init__.py", "!", "?")
    game.refresh()
    game.step(2)
    game.rewind(1)
    game.restore(game.snapshot())
    game.hook.tell(word="x")
    undo()
    game.hook.tell(word="y")

    assert [each for each in seen if each[0] == "tell"] == [("tell", ["x?"])]
    assert ("on_frame", []) in seen


def test_an_optional_hook_may_be_absent(plugged):
    game = plugged(a="@hookimpl(optionalhook=True)\ndef nowhere(): ...")

    assert (list(game.mods), game.warnings) == (["base", "a"], [])


@pytest.mark.parametrize(
    ("text", "code", "advice"),
    [
        ("class P:\n    @hookimpl\n    def tell(self): ...", "plugin-object", "autoload"),
        ("@hookimpl\ndef tel(): ...", "unknown-hook", 'Did you mean "tell"'),
        ("@hookimpl\ndef tell(wrod): ...", "bad-hook", 'Did you mean "word"'),
        ("@hookspec(historic=True)\ndef past(): ...", "bad-hook", "on_scene_ready"),
        ("@pluggy.HookimplMarker('x')\ndef on_frame(): ...", "bad-hook", "another project"),
    ],
)
def test_what_cannot_work_gets_a_warning_and_holds_no_mod_back(plugged, folder, text, code, advice):
    game = plugged(a=text)

    [warning] = game.warnings
    assert (warning.code, advice in warning.message, "a" in game.mods) == (code, True, True)
    assert warning.line == line_of(folder / "mods/a/__init__.py", "@")


def test_registering_an_object_says_what_to_do_instead(plugged):
    with pytest.raises(GraftwoodError, match="top-level functions"):
        plugged().plugin_manager.register(object())


def test_an_exception_is_not_thrown_into_a_wrapper(write_mod, start):
    wrapper = "@hookimpl(wrapper=True)\ndef tell():\n    return [*(yield), 'whole']"
    write_mod("a", f"{HEAD}@hookspec\ndef tell(): ...\n")
    write_mod("b", f"{HEAD}@hookimpl\ndef tell(): 1 / 0", 'requires = "a"')
    write_mod("c", HEAD + wrapper, 'requires = "a"')
    game = start()

    assert game.hook.tell() == ["whole"]
    assert [problem.mod for problem in game.problems] == ["b"]
