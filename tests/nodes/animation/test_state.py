"""Animation is state: it is saved, reloaded and deterministic."""

from graftwood import Particles2D

SHOW = """
from graftwood import AnimatedSprite, Clip, Node2D, Particles2D, Timer, Tween, Vector2

class Show(Node2D):
    tween: Tween | None = None
    said: list[str] = []

    def _ready(self):
        clips = {"go": Clip((0, 1, 2), fps=7, direction="pingpong")}
        events = {"go": {"top": 2}}
        sprite = AnimatedSprite(sheet="strip.png", hframes=4, clips=clips, events=events)
        self.add_child(sprite).frame_event.connect(self.say)
        self.add_child(Timer(wait_time=0.3, autostart=True)).timeout.connect(self.say, "tick")
        self.add_child(Particles2D(amount=20, lifetime=0.4))
        self.tween = self.create_tween().set_loops()
        self.tween.tween_property(self, "position", Vector2(9, 4), 0.4, trans="back", relative=True)
        self.tween.parallel().tween_property(self, "modulate", "#80ff00", 0.2, start="#ffffff")
        self.tween.tween_callback(self.say, "lap")

    def say(self, word):
        self.said.append(word)
"""
SCENE = 'format = 1\n[[node]]\nname = "Show"\ntype = "show:Show"\n'


def test_a_game_saved_in_mid_animation_plays_on_the_same(write, write_mod, start, export, folder):
    export()
    write_mod("show", SHOW)
    write("scenes/main.toml", SCENE)
    game, other = start(strict=True), start(strict=True)
    game.step(31)
    game.save(folder / "mid.save")
    other.load(folder / "mid.save")
    assert other.state_hash() == game.state_hash()
    game.step(50)
    other.step(50)
    assert other.state_hash() == game.state_hash()
    assert {"top", "tick", "lap"} == set(other.root.said) and other.root.tween.is_running()


def test_an_edit_lands_inside_a_tween_whose_callback_then_runs_the_new_code(
    write, write_mod, start, export
):
    export()
    write_mod("show", SHOW)
    write("scenes/main.toml", SCENE)
    game = start(strict=True)
    game.step(12)
    write_mod("show", SHOW.replace("append(word)", "append(word.upper())"))
    game.refresh()
    assert not game.pending
    game.step(12)
    assert game.root.position == (9, 4) and game.root.said == ["TOP", "TICK", "LAP"]


def test_particles_change_no_roll_of_the_rules(stage):
    plain, fancy = stage(seed=3), stage(seed=3)
    particles = fancy.root.add_child(Particles2D(amount=30, lifetime=0.5))
    counts = []
    for _ in range(4):
        plain.step(15)
        fancy.step(15)
        counts.append(particles.get_particle_count())
    assert counts == [15, 30, 30, 30]
    assert plain.rng.random() == fancy.rng.random()


def test_a_burst_comes_at_once_and_frees_itself(stage):
    game = stage(strict=True)
    burst = Particles2D(lifetime=0.5, one_shot=True, explosiveness=1, free_when_finished=True)
    game.root.add_child(burst)
    game.step(1)
    assert (burst.get_particle_count(), burst.emitting) == (8, False)
    game.step(29)
    assert not burst.is_freed
    game.step(1)
    assert burst.is_freed
