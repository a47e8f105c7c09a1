import json
import sys
import tomllib

import pytest


def test_list_gives_order_version_state_and_reason(cli, write_mod, write):
    write_mod("bats", manifest='requires = "caves"', version="2.1")
    write_mod("caves")
    write_mod("moon")
    write_mod("owls", manifest='requires = "moon"')
    write_mod("typo", "x = = 1")
    write("mods/loose/__init__.py", "x = 1")
    cli("mods disable moon")

    rows = json.loads(cli("mods list --json"))["mods"]

    assert [(r["order"], r["id"], r["version"], r["state"]) for r in rows] == [
        (1, "caves", "1.0.0", "enabled"),
        (2, "bats", "2.1", "enabled"),
        (None, "loose", None, "broken"),
        (None, "moon", "1.0.0", "disabled"),
        (None, "owls", "1.0.0", "held back"),
        (None, "typo", "1.0.0", "broken"),
    ]
    lines = cli("mods list").splitlines()
    assert lines[2].split() == ["2", "bats", "2.1", "enabled"]
    assert 'needs "moon", which is disabled' in lines[5]
    assert "mods/typo/__init__.py:1: SyntaxError" in lines[6]


def test_enable_and_disable_say_what_follows(cli, write_mod, folder):
    write_mod("caves")
    write_mod("bats", manifest='requires = "caves"')

    assert "already enabled" in cli("mods enable bats")
    assert 'Did you mean "bats"?' in cli("mods disable caves bat", status=1)
    assert not (folder / "pyproject.toml").exists()
    assert "they need it: bats" in cli("mods disable caves")
    cli("mods disable bats")
    assert 'needs "caves", which is disabled' in cli("mods enable bats")


LAYOUTS = [
    '# mine\n[tool.graftwood]\ntitle = "Café"  # why\n\n[tool.ruff]\nline-length = 1\n',
    '[tool.graftwood]\ntitle = "a"\n[tool.ruff]\na = nan\n[tool.graftwood.input]\ngo = "g"\n',
    '[tool.graftwood.input]\ngo = "g"\n',
    '[tool.graftwood.input]\ngo = "g"\n[project]\nname = "a"\n[tool.graftwood.settings.bats]\n',
    '[tool]\ngraftwood = { title = "a" }\n',
    '[tool]\ngraftwood.title = "a"\n',
    'tool.graftwood.title = "a"\n',
    "tool = { ruff = { a = 1 } }\n",
    '[project]\nname = "a"',
    '[tool.graftwood]\ndisabled = "gone"  # one\n',
    '[tool.graftwood]\ndisabled = [\n  "gone",  # too hard\n]\n',
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_only_the_list_changes_however_the_file_is_laid_out(cli, write_mod, write, start, text):
    write_mod("bats")
    path = write("pyproject.toml", text)

    cli("mods disable bats")
    assert not start(strict=True).mods
    cli("mods enable bats")
    assert list(start(strict=True).mods) == ["bats"]

    after = path.read_text("utf-8")
    assert all(line.partition("#")[2] in after for line in text.splitlines())
    assert tomllib.loads(after).get("project") == tomllib.loads(text).get("project")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_disable_then_enable_gives_the_same_file_back(cli, write_mod, write, encoding, line_end):
    write_mod("bats")
    data = LAYOUTS[0].replace("\n", line_end).encode(encoding)
    path = write("pyproject.toml", data)
    path.chmod(0o600)
    mode = path.stat().st_mode

    cli("mods disable bats")
    assert f'disabled = ["bats"]{line_end}' in path.read_bytes().decode(encoding)
    cli("mods enable bats")

    assert path.read_bytes() == data
    assert path.stat().st_mode == mode


def test_each_line_keeps_its_own_end(cli, write_mod, write):
    write_mod("bats")
    path = write("pyproject.toml", b'# a\n[tool.graftwood]\r\ntitle = "a"\n# b\r\n[tool.c]')

    cli("mods disable bats")

    expected = b'# a\n[tool.graftwood]\r\ntitle = "a"\n# b\r\n[tool.c]'
    assert path.read_bytes().replace(b'disabled = ["bats"]\n', b"") == expected


def test_a_broken_settings_file_is_left_alone(cli, write_mod, write):
    write_mod("bats")
    path = write("pyproject.toml", "[tool.graftwood]\ntitle = oops\n")

    assert "pyproject.toml:2: " in cli("mods disable bats", status=1)
    assert path.read_text() == "[tool.graftwood]\ntitle = oops\n"


@pytest.fixture
def pip_install(write, folder, monkeypatch):
    """Lay a package out as pip does."""

    def pip_install(module, target=None):
        write("../site/studio/__init__.py", "raise SystemExit('only a game imports a mod')")
        write(f"../site/{module.replace('.', '/')}/mod.toml", 'id = "bats"\nversion = "3"')
        write(f"../site/{module.replace('.', '/')}/__init__.py", "SPEED = 3")
        write(
            "../site/bats-3.dist-info/entry_points.txt", f"[graftwood]\nbats = {target or module}"
        )
        monkeypatch.syspath_prepend(folder.parent / "site")

    return pip_install


@pytest.mark.parametrize("module", ["graftwood_bats", "studio.bats"])
def test_a_mod_installed_with_pip_is_found_by_its_entry_point(cli, pip_install, start, module):
    pip_install(module)

    assert start(strict=True).mods["bats"].module.SPEED == 3
    assert module not in sys.modules
    assert "installed with pip" in cli("mods list")
    assert "graftwood mods disable bats" in cli("uninstall bats", status=1)
    cli("mods disable bats")
    assert not start(strict=True).mods


def test_a_mod_in_the_game_hides_one_from_pip(pip_install, write_mod, start):
    pip_install("graftwood_bats")
    write_mod("bats")

    assert start(strict=True).mods["bats"].version == "1.0.0"


def test_an_entry_point_that_leads_nowhere_is_one_warning(pip_install, start, caplog):
    pip_install("graftwood_bats", target="graftwood_bat")

    start(strict=True).refresh()

    assert caplog.text.count('names no package: "graftwood_bat"') == 1
