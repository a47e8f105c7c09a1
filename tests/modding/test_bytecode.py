"""Compiled mod code is kept between starts, and is never trusted further than its digest."""

import os

import pytest

from graftwood.modding.loading import bytecode


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(bytecode.CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def speed(cache, start):
    """Starts the game as a new process would, and gives what its mod says."""

    def speed():
        bytecode.compiled.cache_clear()
        return start(strict=True).mods["wind"].module.SPEED

    return speed


def entries(cache):
    return [path for path in cache.rglob("*") if path.is_file()]


def test_a_second_start_compiles_nothing(speed, write_mod, monkeypatch):
    write_mod("wind", "SPEED = 3")
    speed()
    monkeypatch.setattr(bytecode, "compile", None, raising=False)

    assert speed() == 3


def test_an_edit_of_the_same_size_and_time_is_seen_and_takes_the_old_place(speed, write_mod, cache):
    file = write_mod("wind", "SPEED = 3") / "__init__.py"
    before = file.stat()
    speed()
    file.write_text("SPEED = 4")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    assert speed() == 4
    assert len(entries(cache)) == 1


def test_the_same_code_in_another_file_names_that_file(cache):
    files = [bytecode.compiled("x = 1", file).co_filename for file in ("a.py", "b.py")]

    assert files == ["a.py", "b.py"]


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[:-9], lambda old: old.replace(b"gale", b"calm")],
)
def test_a_damaged_entry_is_compiled_again(speed, write_mod, cache, damage):
    write_mod("wind", "SPEED = 'gale'")
    speed()
    [entry] = entries(cache)
    entry.write_bytes(damage(entry.read_bytes()))

    assert speed() == "gale"
    assert b"gale" in entry.read_bytes()


def test_a_game_starts_where_no_cache_can_be_made(speed, write_mod, cache):
    write_mod("wind", "SPEED = 3")
    cache.write_text("a file in its way")

    assert speed() == 3


def test_the_cache_keeps_to_its_size(cache, monkeypatch):
    monkeypatch.setattr(bytecode, "SHELF_BYTES", 12_000)
    for number in range(600):
        bytecode.compiled(f"x = '{'a' * 5000}'", f"{number}.py")
    bytecode.compiled(f"x = '{'a' * 20_000}'", "vast.py")
    sizes = [sum(file.stat().st_size for file in entries(shelf)) for shelf in cache.glob("*/*")]

    assert 10_000 < max(sizes) <= 12_000


def test_what_python_warns_of_in_a_mod_is_said_at_every_start(speed, write_mod):
    write_mod("wind", "SPEED = 3\nassert SPEED is 3\n")

    for _ in range(2):
        with pytest.warns(SyntaxWarning, match='"is" with'):
            assert speed() == 3
