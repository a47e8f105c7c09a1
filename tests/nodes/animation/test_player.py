"""AnimationPlayer, with animations written in a scene file."""

import shutil

import pytest
from click.testing import CliRunner

from graftwood import Animation, AnimationCall, AnimationTrack, GraftwoodError, Vector2
from graftwood.cli import main
from graftwood.testing import finish
from tests.helpers import edit, line_of

CODE = """
import enum
from graftwood import Sprite

class Mood(enum.Enum):
    CALM = 1
    CROSS = 2

class Puppet(Sprite):
    said: list[str] = []
    word: str = ""
    mood: Mood = Mood.CALM

    def say(self, word):
        self.said.append(word)

    def change(self, name):
        self.get_node("../Player").play(name)
"""
SCENE = """
format = 1

[[node]]
name = "Stage"
type = "Node2D"

[[node]]
name = "Puppet"
type = "show:Puppet"

[[node]]
name = "Player"
type = "AnimationPlayer"
{fields}

[node.animations.slide]
tracks."Puppet:x".keys = [[0, 0], [1, 60]]
calls = [
    {{ time = 0, node = "Puppet", method = "say", args = ["start"] }},
    {{ time = 0.5, node = "Puppet", method = "say", args = ["half"] }},
    {{ time = 1, node = "Puppet", method = "say", args = ["end"] }},
]
{slide}

[node.animations.stand]
loop_mode = "linear"
length = 1
tracks."Puppet:x".keys = [[0, 100]]
tracks."Puppet:y".keys = [[0, 40]]
"""


@pytest.fixture
def show(write, write_mod, start):
    """Start the scene, with more lines for "slide". Gives the game, the player and the puppet."""

    def show(slide="", fields='autoplay = "slide"', strict=True, **options):
        write_mod("show", CODE, 'graftwood = ">=0.2"')
        write("scenes/main.toml", SCENE.format(slide=slide, fields=fields))
        game = start(strict=strict, **options)
        return game, game.get_node("Player"), game.get_node("Puppet")

    return show


def xs(game, puppet, *steps):
    return [game.step(frames) or round(puppet.x, 6) for frames in steps]


def test_it_plays_to_its_end_and_calls_on_the_way(show):
    game, player, puppet = show()
    assert xs(game, puppet, 29) == [29] and puppet.said == ["start"]
    assert xs(game, puppet, 1) == [30] and puppet.said == ["start", "half"]
    assert (player.current_animation, player.current_animation_length) == ("slide", 1)
    assert finish(game, player.animation_finished) == "slide" and game.frame == 60
    assert puppet.x == 60 and puppet.said == ["start", "half", "end"] and not player.is_playing()
    puppet.x = 5
    assert xs(game, puppet, 5) == [5] and player.current_animation == ""


def test_any_field_can_have_a_track(show):
    game, _, puppet = show("""
        tracks."Puppet:offset".keys = [[0, [0, 0]], [1, [8, 4]]]
        tracks."Puppet:scale".keys = [[0, 1], [1, [3, 5]]]
        tracks."Puppet:modulate".keys = [[0, "black"], [1, "#ff0000"]]
        tracks."Puppet:z_index".keys = [[0, 0], [1, 10]]
        tracks."Puppet:y" = { keys = [[0, 0], [1, 10]], discrete = true }
        tracks."Puppet:word".keys = [[0.25, "red"], [1, "blue"]]
        tracks."Puppet:mood".keys = [[0.5, "CROSS"]]
        tracks."Puppet:shader_parameters:glow".keys = [[0, 0], [1, 1]]
        tracks."Puppet:flip_h".keys = [[0.75, true]]
        tracks.".:modulate:a".keys = [[0, 1], [1, 0]]
        tracks.x.keys = [[0.75, 7]]
    """)
    game.step(30)
    assert type(puppet.offset) is Vector2 and puppet.offset == pytest.approx((4, 2))
    assert puppet.scale == pytest.approx((2, 3))
    assert puppet.modulate == pytest.approx((0.5, 0, 0, 1))
    assert (puppet.z_index, puppet.y, puppet.word, puppet.mood.name) == (5, 0, "red", "CROSS")
    assert puppet.get_shader_parameter("glow") == pytest.approx(0.5) == game.root.modulate[3]
    assert not puppet.flip_h and game.root.x == 7
    puppet.word = "mine"  # a discrete track sets its field only as it reaches a key
    game.step(29)
    assert puppet.word == "mine" and puppet.flip_h
    game.step()
    assert (puppet.word, puppet.y, puppet.modulate) == ("blue", 10, "#ff0000")


def test_a_track_moves_as_a_tween_with_the_same_curve_does(show):
    game, _, puppet = show(
        'tracks.y = { keys = [[0, 0], [0.5, 9, "back"], [1, 2]], trans = "bounce", ease = "out" }'
    )
    tween = puppet.create_tween().tween_property(puppet, "y", 9, 0.5, trans="bounce", ease="out")
    tween.tween_property(puppet, "y", 2, 0.5, trans="back", ease="out")
    for _ in range(60):
        game.step()
        assert game.root.y == pytest.approx(puppet.y)


@pytest.mark.parametrize(
    ("lines", "places", "said"),
    [
        ('loop_mode = "linear"', [45, 30, 15], "start half end start half end start"),
        ('loop_mode = "pingpong"', [45, 30, 15], "start half end half start"),
        ('loop_mode = "linear"\nlength = 2', [45, 30, 15], "start half end start"),
    ],
)
@pytest.mark.parametrize("speed", [1, 45])
def test_a_loop_misses_no_call_at_any_speed(show, lines, places, said, speed):
    game, player, puppet = show(lines)
    player.speed_scale = speed
    assert xs(game, puppet, *[45 // speed] * 3) == places
    assert puppet.said == said.split()


def test_it_can_be_paused_sought_turned_back_and_stopped(show):
    game, player, puppet = show()
    game.step(10)
    player.pause()
    player.seek(0.75)
    assert puppet.x == 45 and xs(game, puppet, 9) == [45]
    player.play()
    assert xs(game, puppet, 5) == [50] and puppet.said == ["start"]
    player.play_backwards()
    assert xs(game, puppet, 25) == [25] and puppet.said == ["start", "half"]
    player.stop()
    assert xs(game, puppet, 5) == [0]
    player.play_backwards("slide")
    assert xs(game, puppet, 10, 60) == [50, 0] and puppet.said[2:] == ["end", "half", "start"]
    player.play("slide", custom_speed=4)
    game.time_scale = 0.5
    assert xs(game, puppet, 1, 1) == [2, 4]


def test_the_queue_follows_an_end_or_the_end_of_a_loops_pass(show):
    game, player, puppet = show()
    player.animation_started.connect(puppet.say)
    player.queue("stand")
    player.queue("slide")
    assert xs(game, puppet, 59, 2, 58, 11) == [59, 100, 100, 10] and player.get_queue() == []
    assert puppet.said == ["start", "half", "end", "stand", "slide", "start"]


def test_a_cross_fade_mixes_two_that_both_move_and_can_be_interrupted(show):
    game, player, puppet = show()
    game.step(10)
    player.play("stand", 0.5)
    assert xs(game, puppet, 15) == [(25 + 100) / 2] and puppet.y == pytest.approx(20)
    player.play("slide", 0.5)
    path = [62.5, *xs(game, puppet, *[1] * 30)]
    assert max(abs(path[n + 1] - path[n]) for n in range(30)) < 4 and path[-1] == 30
    assert puppet.said == ["start", "start", "half"]  # what fades out calls nothing


def test_a_call_may_play_another_animation(show):
    game, player, puppet = show(fields="")
    track, call = (
        AnimationTrack([(0, 0), (1, 6)]),
        AnimationCall(0.1, "change", "Puppet", ["stand"]),
    )
    player.animations["own"] = Animation({"Puppet:x": track}, [call])
    player.play("own")
    assert xs(game, puppet, 5, 2) == [0.5, 100] and player.current_animation == "stand"


def test_an_edit_shows_in_mid_play(show, folder):
    game, player, puppet = show('tracks."Puppet:word".keys = [[0, "old"]]', strict=False)
    game.step(19)
    scene = folder / "scenes/main.toml"
    edit(scene, "[1, 60]", "[1, 600]")
    edit(scene, '"old"', '"new"')
    edit(folder / "mods/show/__init__.py", "append(word)", "append(word.upper())")
    game.refresh()
    assert xs(game, puppet, 1, 10) == [200, 300]
    assert puppet.word == "new" and puppet.said == ["start", "HALF"] and not game.problems
    edit(scene, "animations.slide", "animations.glide")
    game.refresh()
    assert xs(game, puppet, 5) == [300] and 'Did you mean "glide"?' in game.warnings[0].message
    edit(scene, "animations.glide", "animations.slide")
    game.refresh()
    assert xs(game, puppet, 1) == [310] and not game.problems + game.warnings
    edit(scene, 'autoplay = "slide"', 'autoplay = "stand"')
    game.refresh()
    assert xs(game, puppet, 1) == [100] and player.is_playing()


def test_a_save_and_a_rewind_in_the_middle_of_a_fade_play_on_the_same(show, start, folder):
    game, player, _ = show(
        'loop_mode = "pingpong"\ntracks.visible.keys = [[0.2, false]]', record=True
    )
    game.step(70)
    player.play("stand", 1)
    player.queue("slide")
    game.step(20)
    game.save(folder / "mid.save")
    other = start(strict=True, record=True)
    other.load(folder / "mid.save")
    hashes = []
    for _ in range(8):
        game.step(10)
        other.step(10)
        hashes.append(game.state_hash())
        assert other.state_hash() == hashes[-1]
    other.rewind(60)
    assert other.state_hash() == hashes[1]
    other.step(60)
    assert other.state_hash() == hashes[-1]


def test_a_mod_adds_a_track_and_either_mod_may_be_removed(show, write_mod, folder, tmp_path):
    game, player, puppet = show(strict=False)
    patch = """
        [[scene.main.node]]
        name = "Player"
        animations.slide.tracks."$merge" = { y = { keys = [[0, 0], [1, -60]] } }
    """
    hops = write_mod("hops", files={"patch.toml": patch})
    game.refresh()
    game.step(10)
    assert game.root.position == pytest.approx((0, -10))
    shutil.rmtree(hops)
    shutil.move(folder / "mods/show", tmp_path / "away")
    game.refresh()
    game.step(30)
    assert game.root.y == pytest.approx(-10)
    assert not [
        problem for problem in game.problems + game.warnings if "animation" in problem.message
    ]
    shutil.move(tmp_path / "away", folder / "mods/show")
    game.refresh()
    assert xs(game, puppet, 20) == [60] and puppet.said == ["start", "end"]
    assert not game.problems and not player.is_playing()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('tracks."Pupet:y".keys = [[0, 1]]', 'Did you mean "Puppet"?'),
        ('tracks."Puppet:rotaton".keys = [[0, 1]]', 'Did you mean "rotation"?'),
        ('tracks.y.keys = [[0, "high"]]', "must be a number"),
        ('tracks.position.keys = [[0, "high"]]', "high"),
        ('tracks.modulate.keys = [[0, "#ff"]]', "#ff"),
        ('tracks."Puppet:mood".keys = [[0, "CROS"]]', 'Did you mean "CROSS"?'),
        ("tracks.y.keys = [[1, 0], [0, 1]]", "Put them in order"),
        ("tracks.y.keys = [[0]]", "[seconds, value]"),
        ("tracks.y.keys = []", "needs keys"),
        ("tracks.y.keys = [[nan, 0]]", "0 or more seconds"),
        ('tracks.y.keys = [[0, 0, "sin"]]', 'Did you mean "sine"?'),
        ("tracks.y.kyes = [[0, 0]]", 'Did you mean "keys"?'),
        ('loop_mode = "pinpong"', 'Did you mean "pingpong"?'),
    ],
)
def test_a_mistake_names_its_line_and_the_rest_plays_on(show, folder, line, words):
    game, _, puppet = show("# here", strict=False)
    scene = folder / "scenes/main.toml"
    edit(scene, "# here", line)
    game.refresh()
    assert xs(game, puppet, 10) == [10]
    [problem] = game.problems + game.warnings
    assert words in problem.message and "slide" in problem.message
    assert problem.line == line_of(scene, line)
    edit(scene, line, "")
    game.refresh()
    assert xs(game, puppet, 10) == [20] and not game.problems + game.warnings


def test_check_finds_mistakes_in_animations_that_are_not_playing(show, folder):
    show('tracks."Puppet:rotaton".keys = [[0, 1]]\ntracks."../Far:x".keys = [[0, 1]]', fields="")
    edit(folder / "scenes/main.toml", '"say", args = ["end"]', '"sey"')
    result = CliRunner().invoke(main, ["check", str(folder)])
    assert result.exit_code == 1 and "2 errors, 0 warnings" in result.output
    assert 'Did you mean "rotation"?' in result.output and 'Did you mean "say"?' in result.output


def test_a_wrong_call_is_refused_and_changes_nothing(show):
    game, player, puppet = show()
    for call, words in [
        (lambda: player.play("slid"), 'Did you mean "slide"'),
        (lambda: player.queue("nap"), "no animation"),
        (lambda: player.play("stand", float("nan")), "0 or more seconds"),
        (lambda: player.play("stand", custom_speed=1e9), "from -100 to 100"),
        (lambda: player.seek(-1), "0 or more seconds"),
        (lambda: Animation(calls=[AnimationCall(2, "hide")], length=1), "never be called"),
        (lambda: Animation({"x": [(0, 1)]}), "must be an AnimationTrack"),
    ]:
        with pytest.raises(GraftwoodError, match=words):
            call()
    assert xs(game, puppet, 10) == [10]
