"""EN-19 to EN-26: what is seen and heard, frame by frame. Frame 0 is a move's first."""

import math
from itertools import groupby, pairwise
from types import SimpleNamespace

import pytest

from graftwood import Vector2
from graftwood.game import runtime_of
from graftwood.testing import step_until

approx = pytest.approx


class Film:
    """Each frame of the action under way: the sounds, the pose, the props and the camera."""

    def __init__(self, player, also=lambda: None):
        game, actor, stage = player.game, player.battle.actor, player.grid.get_node("Stage")
        self.frames, self.sounds = [], []
        while player.battle.actor is actor:
            self.sounds += [
                (len(self.frames), cue.name[7:-4], cue.pitch) for cue in runtime_of(game).cues
            ]
            runtime_of(game).cues.clear()
            shown = [node for node in stage.find_children() if getattr(node, "visible", True)]
            self.frames.append(
                SimpleNamespace(
                    pose=actor.animation,
                    place=actor.position,
                    focus=stage.focus,
                    shake=stage.camera._shake_strength_ * bool(stage.camera._shake_frames_),
                    hp={unit.name: unit.hp for unit in player.battle.units()},
                    props={node: picture_of(node) for node in shown},
                    also=also(),
                )
            )
            game.step()

    def heard(self, name):
        return [frame for frame, sound, _ in self.sounds if sound == name]

    def when(self, condition):
        return [number for number, frame in enumerate(self.frames) if condition(frame)]

    def poses(self):
        """Each pose, and the frame on which it began."""
        runs = groupby(enumerate(self.frames), key=lambda pair: pair[1].pose)
        return [(pose, next(run)[0]) for pose, run in runs]

    def tracks(self, file):
        """For each prop that shows or plays this file: its picture by frame."""
        tracks = {}
        for number, frame in enumerate(self.frames):
            for node, picture in frame.props.items():
                if picture.file.endswith(file):
                    tracks.setdefault(node, {})[number] = picture
        return list(tracks.values())

    def hits(self, name):
        hp = [frame.hp[name] for frame in self.frames]
        return [
            (n, before - now) for n, (before, now) in enumerate(pairwise(hp), 1) if now < before
        ]


def picture_of(node):
    fields = ("position", "rotation", "scale", "animation", "pitch", "loop")
    file = next(filter(None, (getattr(node, f, "") for f in ("texture", "sheet", "stream"))), "")
    return SimpleNamespace(file=file, **{name: getattr(node, name, None) for name in fields})


def near(frame):
    """What starts in one frame's last phase is seen on it or on the next."""
    return approx(frame, abs=1)


def units(x, y):
    """Stage units in pixels: a cell along the board, and 16 up."""
    return Vector2(20 * x, 10 * x - 16 * y)


def spin_of(track):
    turns = [math.degrees(b.rotation - a.rotation) for a, b in pairwise(track.values())]
    return sorted(turns)[len(turns) // 2]


def test_en_19_enraging_shows_an_emote_and_then_a_red_arrow(player, provoke):
    player.game.get_node("/root/Story").rematch = True
    player.unit("Cenn").die()
    pisci = provoke("Rocks")
    film = Film(player, lambda: (pisci.stacks("status_attack_up:AttackUp"), player.battle.move))

    (emote,) = film.tracks("emotes.json")
    assert film.heard("wam") == [0]
    assert (min(emote), len(emote), emote[0].animation) == (0, near(30), "alert")
    assert film.heard("stat_up") == film.when(lambda f: f.also[0] == 999)[:1] == [30]
    assert min(film.tracks("attack_up.png")[0]) == 30
    assert film.when(lambda f: f.also[1])[0] == 60


def test_en_20_the_healer_holds_up_a_leaf_for_a_second(player, provoke):
    player.unit("Cenn").hurt(10)
    pisci = provoke("Heal")
    cursor_point = pisci.position - (0, 1.8 * 22)
    film = Film(player, lambda: player.battle.move)

    (emote,), (leaf,) = film.tracks("emotes.json"), film.tracks("leaf.png")
    assert film.heard("ping2") == [0]
    assert (min(emote), len(emote)) == (0, near(30))
    assert (min(leaf), len(leaf)) == (30, near(60))
    assert leaf[30].position == approx(cursor_point + units(-0.4, -0.1))
    assert film.poses()[:3] == [("idle", 0), ("angry", 30), ("idle", 90)]
    assert film.heard("item_hold") == [30]
    assert film.heard("heal") == film.when(lambda f: f.hp["Cenn"] == 18)[:1] == [90]
    assert film.when(lambda f: f.also)[0] == 120


def test_en_21_rocks_are_tossed_one_after_another(player, provoke):
    pisci = provoke("Rocks")
    midpoints = [pisci.position.lerp(h.position, 0.5) for h in player.battle.units("player")]
    film = Film(player)

    rocks, tosses = film.tracks("pebble.png"), film.heard("toss13")
    assert film.frames[0].focus in midpoints
    assert 2 <= len(rocks) == len(tosses) <= 4
    assert [frame for pose, frame in film.poses() if pose == "toss"] == tosses
    assert [min(rock) for rock in rocks] == [toss + 10 for toss in tosses]
    assert all(10 + 27 + 1 <= b - a <= 10 + 39 + 1 for a, b in pairwise(tosses))
    first = rocks[0][10]
    assert first.position.distance_to(pisci.position + units(-0.5, 1.5)) < 4
    assert first.scale == (0.85, 0.85)
    assert len(film.frames) == approx(max(rocks[-1]) + 30, abs=3)


@pytest.mark.parametrize(("keys", "least", "most"), [((), 47, 48), (("h",), 38, 44)])
def test_en_22_a_rock_flies_a_spinning_arc_in_a_fixed_time(player, provoke, keys, least, most):
    player.tap(*keys)
    pillbug = player.unit("Pillbug")
    pillbug.add_status("status_taunt:Taunt", 2)
    pisci = provoke("Rocks")
    film = Film(player)

    start, end = pisci.position + units(-0.5, 1.5), pillbug.position + units(0, 1)
    for rock, (hit, _) in zip(film.tracks("pebble.png"), film.hits("Pillbug"), strict=True):
        path = [picture.position for picture in rock.values()]
        rises = [start.lerp(end, (x - start.x) / (end.x - start.x)).y - y for x, y in path]
        assert least <= hit - min(rock) <= most
        assert max(rock) == near(hit)
        assert path[-1].distance_to(end) < 6
        assert max(rises) == approx(1.75 * 16, abs=0.2)
        assert spin_of(rock) == approx(25)
    assert {sound for _, sound, _ in film.sounds} == {"toss13", "hit"}


def test_en_23_pisci_digs_and_the_wall_grows_out_of_a_puff(player, provoke):
    pisci, grid = provoke("Summon"), player.grid
    home = pisci.position

    def wall():
        return next(((w.position, w.scale) for w in player.find("PisciWall")), None)

    film = Film(player, wall)

    (dig,), (smoke,) = film.heard("dig2"), film.tracks("smoke.json")
    spot = film.frames[dig].place
    assert spot.distance_to(grid.cell_to_local((4 - 0.15, 3))) < 20
    assert dig == near(home.distance_to(spot) / units(1, 0).length() / (2 * 4) * 60)
    assert (dig, "dig2", 0.7) in film.sounds
    assert (film.frames[dig + 1].pose, film.frames[dig].focus) == ("dig", spot)
    assert (min(smoke), len(smoke), smoke[dig].scale) == (dig, 90, (0.5, 0.5))
    shaking, risen = film.when(lambda f: f.shake), film.when(lambda f: f.also)[0]
    assert (shaking[0], risen, shaking[-1]) == (dig + 30, dig + 60, near(dig + 60 + 5))
    assert film.frames[risen].shake > film.frames[dig + 30].shake
    assert min(film.tracks("puff.json")[0]) == risen
    growth = [frame.also for frame in film.frames[risen:]]
    assert growth[0][0].distance_to(grid.cell_to_local((4 - 0.25, 3))) < 1
    assert [scale.y for _, scale in growth[:31:15]] == approx([0, 0.5, 1], abs=0.04)
    assert min(scale.x for _, scale in growth) < 0, "it turns its back as it spins"
    assert growth[-1] == (grid.cell_to_local((4, 3)), (1, 1))
    assert len(film.frames) == near(dig + 120)

    props = grid.get_node("Stage/Props")
    assert [prop.visible for prop in props.get_children()] == [False]
    player.game.step(91)
    assert props.get_children() == []


@pytest.mark.parametrize(("keys", "out", "back"), [((), 44, 54), (("h",), 36, 46)])
def test_en_24_the_boomerang_hits_as_it_passes_each_way(player, provoke, keys, out, back):
    player.tap(*keys)
    target = player.unit("Ladybird")
    target.add_status("status_taunt:Taunt", 2)
    cenn = provoke("Boomerang")
    film = Film(player)

    (stick,), (woosh,) = film.tracks("stick.png"), film.tracks("woosh.wav")
    caught = 30 + out + back
    assert film.frames[0].focus == cenn.position.lerp(target.position, 0.5)
    assert film.poses() == [("throw_ready", 0), ("throw", 30), ("catch", caught)]
    assert film.heard("woosh4") == [30]
    assert (min(woosh), max(woosh), woosh[30].pitch, woosh[30].loop) == (30, near(caught), 1.2, 1)
    assert stick[30].position.distance_to(cenn.position + units(-0.35, 1.25)) < 10
    assert stick[max(stick)].position.distance_to(cenn.position + units(0.9, 1.25)) < 20
    furthest = min(stick, key=lambda frame: stick[frame].position.x)
    assert furthest == near(30 + out)
    assert stick[furthest].position.distance_to(target.position + units(-7.5, 1.25)) < 20
    assert spin_of(stick) == approx(25)
    assert [amount for _, amount in film.hits("Ladybird")] == [2, 1]
    for frame, _ in film.hits("Ladybird"):
        sides = {stick[frame + by].position.x > target.x for by in (-2, 2)}
        assert sides == {True, False}
    assert len(film.frames) == near(caught + 30)


def test_en_25_cenn_walks_up_slashes_and_goes_back(player, provoke):
    target = player.unit("Ladybird")
    target.add_status("status_taunt:Taunt", 2)
    cenn = provoke("Slash")
    home, camera = cenn.position, player.grid.get_node("Stage/Camera")
    view = camera.get_screen_center_position()
    film = Film(player, camera.get_screen_center_position)

    (ready,) = film.heard("slash2")
    assert film.frames[0].focus == target.position
    assert (
        film.frames[ready].also.distance_to(target.position) < view.distance_to(target.position) / 2
    )
    assert film.frames[ready // 2].pose == "walk"
    assert film.frames[ready].place.distance_to(target.position) < 30
    assert film.poses()[-2:] == [("slash_ready", ready), ("slash", ready + 30)]
    assert film.hits("Ladybird") == [(ready + 30, 2)]
    assert len(film.frames) == near(ready + 60)

    player.wait()
    assert cenn.position == home
    assert camera.get_screen_center_position().distance_to(view) < 1


def test_en_26_each_speaks_until_dismissed_and_both_run_off(player):
    game, cenn, pisci = player.game, player.unit("Cenn"), player.unit("Pisci")
    cenn.hurt(13)
    pisci.add_status("status_frozen:Frozen", 3)
    player.end_turn()
    step_until(game, lambda: player.find("Retreat"))
    began = game.frame
    assert not pisci.statuses

    step_until(game, lambda: player.find("Speech"))
    assert game.frame - began == near(30)
    player.tap("space")  # as one who meant to block would
    for speaker, control in ((cenn, "space"), (pisci, "mouse:left")):
        game.step(90)
        (speech,) = player.find("Speech")
        assert speaker.farewell in [getattr(node, "text", "") for node in speech.find_children()]
        player.tap(control)

    step_until(game, lambda: runtime_of(game).cues[-1].name == "sounds:flee.wav")
    game.step(25)
    assert [(each.animation, each.flip_h) for each in (cenn, pisci)] == [("walk", False)] * 2
    game.step(25)
    assert [player.grid.local_to_cell(each.position).x for each in (cenn, pisci)] == [4 + 15] * 2
    assert not player.battle.result
    game.step()
    assert player.battle.result == "won"


def test_numbers_that_come_together_do_not_cover_each_other(player):
    cenn = player.unit("Cenn")
    player.grid.paint(cenn.cell, "cell_burning:Burning", player.unit("Firefly"), 2)
    cenn.add_status("status_burn:Burn", 2)
    player.unit("Ladybird").attack(cenn, 2)
    cenn.heal(1)
    for _ in range(40):
        player.game.step()
        popups = sorted(player.find("Popup"), key=lambda popup: popup.y)
        assert len(popups) >= 3
        assert all(low.y - high.y >= low.font_size for high, low in pairwise(popups))
