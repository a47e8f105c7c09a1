import pytest

from graftwood import AnimatedSprite, Clip, GraftwoodError


class Watched(AnimatedSprite):
    heard: list = []

    def _ready(self):
        self.frame_event.connect(self.hear)
        self.animation_finished.connect(self.hear, "finished")
        self.animation_looped.connect(self.hear, "looped")

    def hear(self, what):
        self.heard.append((self.game.frame, what))


def tag(name="go", first=0, last=2, **more):
    return {"name": name, "from": first, "to": last, "direction": "forward", **more}


def cells(game, sprite, count):
    """The cell on show at each of `count` frames of 100 ms."""
    seen = []
    for _ in range(count):
        seen.append(int(sprite._cel_().region[0]) // 8)
        game.step(6)
    return seen


@pytest.mark.parametrize("as_hash", [False, True])
@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, [0, 1, 2, 0, 1, 2, 0, 1]),
        ({"direction": "reverse"}, [2, 1, 0, 2, 1, 0, 2, 1]),
        ({"direction": "pingpong"}, [0, 1, 2, 1, 0, 1, 2, 1]),
        ({"direction": "pingpong_reverse"}, [2, 1, 0, 1, 2, 1, 0, 1]),
        ({"repeat": "1"}, [0, 1, 2, 2, 2, 2, 2, 2]),
        ({"repeat": "2"}, [0, 1, 2, 0, 1, 2, 2, 2]),
        ({"direction": "pingpong", "repeat": "2"}, [0, 1, 2, 1, 0, 0, 0, 0]),
        ({"direction": "pingpong", "repeat": "3"}, [0, 1, 2, 1, 0, 1, 2, 2]),
    ],
)
def test_a_tag_plays_as_it_does_in_aseprite(stage, export, options, shown, as_hash):
    export([tag(**options)], as_hash=as_hash)
    game = stage(strict=True)
    assert cells(game, game.root.add_child(AnimatedSprite(sheet="strip.json")), 8) == shown


def test_durations_that_are_no_whole_frames_do_not_drift(stage, export):
    export(durations=(45, 45, 10, 150))
    game = stage(strict=True)
    sprite = game.root.add_child(Watched(sheet="strip.json"))
    game.step(150)
    assert sprite.heard == [(frame, "looped") for frame in range(15, 151, 15)]
    assert sprite.get_animation_length() == pytest.approx(0.25)


def test_a_picture_is_cut_into_cells_for_clips_written_in_a_scene(write, start, export):
    export()
    write(
        "scenes/main.toml",
        """
        format = 1
        [[node]]
        name = "Torch"
        type = "AnimatedSprite"
        sheet = "strip.png"
        hframes = 4
        animation = "burn"
        clips.out = { frames = [0] }
        clips.burn = { frames = [3, 1], fps = 5 }
        """,
    )
    game = start(strict=True)
    assert cells(game, game.root, 6) == [3, 3, 1, 1, 3, 3]
    assert game.root.get_animation_names() == ["out", "burn", "default"]


def test_frame_events_fire_once_each_however_fast_the_clip_plays(stage, export):
    layers = [{"name": "marks", "cels": [{"frame": 2, "data": "spark"}]}]
    export([tag(repeat="1")], change=lambda document: document["meta"].update(layers=layers))
    game = stage(strict=True)
    events = {"go": {"step": [0, 1]}}
    slow = game.root.add_child(Watched(sheet="strip.json", events=events))
    fast = game.root.add_child(Watched(sheet="strip.json", events=events, speed_scale=100))
    game.step(40)
    assert slow.heard == [(1, "step"), (6, "step"), (12, "spark"), (18, "finished")]
    assert fast.heard == [(1, "step"), (1, "step"), (1, "spark"), (1, "finished")]


def test_play_each_frame_does_not_restart_but_another_clip_does(stage, export):
    export([tag(), tag("once", 2, 3, repeat="1")])
    game = stage(strict=True)
    sprite = game.root.add_child(AnimatedSprite(sheet="strip.json"))
    for _ in range(7):
        sprite.play("go")
        game.step()
    assert sprite.frame == 1
    sprite.play("once")
    assert sprite.frame == 0
    game.step(30)
    assert (sprite.frame, sprite.is_playing()) == (1, False)
    sprite.play()
    assert (sprite.frame, sprite.is_playing()) == (0, True)
    sprite.pause()
    game.step(30)
    assert sprite.frame == 0


def test_a_routine_can_wait_for_a_clip_and_an_effect_frees_itself(stage, export):
    export([tag(repeat="1")])
    game = stage(strict=True)
    effect = game.root.add_child(AnimatedSprite(sheet="strip.json", free_when_finished=True))

    async def wait_for_it():
        await effect.animation_finished
        return game.frame

    routine = game.root.start(wait_for_it())
    game.step(20)
    assert routine.result == 18 and effect.is_freed


def test_a_misspelt_clip_is_refused_with_the_near_name(stage, export):
    export([tag("attack")])
    sprite = stage().root.add_child(AnimatedSprite(sheet="strip.json"))
    with pytest.raises(GraftwoodError, match=r'no clip "atack"\. Did you mean "attack"'):
        sprite.play("atack")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"events": {"go": {"hit": 3}}}, '"go" has frames 0 to 2'),
        ({"events": {"goo": {"hit": 1}}}, 'Did you mean "go"'),
        ({"clips": {"far": Clip((4,))}}, "uses cell 4"),
    ],
)
def test_what_does_not_fit_the_sheet_is_reported(stage, export, fields, message):
    export([tag()])
    game = stage()
    game.root.add_child(AnimatedSprite(sheet="strip.json", **fields))
    game.step(3)
    [problem] = game.problems
    assert message in problem.message


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.pop("meta"), 'no usable "meta"'),
        (lambda d: d["frames"].clear(), "no frames"),
        (lambda d: d["frames"][1].update(rotated=True), "frame 1 is rotated"),
        (lambda d: d["frames"][1].update(duration=0), "frame 1 lasts 0 ms"),
        (lambda d: d["frames"][2]["frame"].pop("w"), 'of frame 2 has no usable "w"'),
        (lambda d: d["meta"].update(frameTags=[tag(last=9)]), "the sheet has 0 to 3"),
        (lambda d: d["meta"].update(frameTags=[tag(), tag()]), 'two tags are named "go"'),
        (lambda d: d["meta"].update(frameTags=[tag(direction="up")]), '"up" is no direction'),
        (lambda d: d["meta"].update(frameTags=[tag(repeat="9" * 12)]), "repeat must be"),
    ],
)
def test_a_broken_export_is_reported_and_the_last_good_one_plays_on(stage, export, change, message):
    export([tag()])
    game = stage()
    sprite = game.root.add_child(AnimatedSprite(sheet="strip.json"))
    export([tag()], change=change)
    game.refresh()
    assert cells(game, sprite, 4) == [0, 1, 2, 0]
    [problem] = game.problems
    assert message in problem.message and problem.file.endswith("strip.json")


def test_a_new_export_changes_the_running_clip_and_a_lost_clip_comes_back(stage, export):
    export([tag()])
    game = stage()
    sprite = game.root.add_child(AnimatedSprite(sheet="strip.json", animation="go"))
    game.step(12)
    export([tag("renamed")])
    game.refresh()
    game.step()
    assert 'no clip "go"' in game.problems[0].message

    export([tag("go", 2, 3)])
    game.refresh()
    assert cells(game, sprite, 3) == [3, 2, 3]
    assert not game.problems
