# Written by `python -m graftwood.toolkit.stubs`. Do not edit it.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="override, type-arg"
# pyright: reportIncompatibleMethodOverride=false
import collections.abc
import graftwood
import graftwood.base.problems
import graftwood.game
import graftwood.hooks.dispatch
import graftwood.kit
import graftwood.modding.mod
import graftwood.overworld.actor
import graftwood.overworld.hooks
import graftwood.overworld.player
import graftwood.scene.node
import graftwood.tactics
import typing

class _blocks_sight(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        battle: graftwood.tactics.Battle,
        cell: graftwood.tactics.Cell,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> bool | None:
        """Say whether `cell` blocks sight. The keys are its state and its occupant's.

        With no answer, it does if its occupant is `opaque`."""

class _can_act(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        unit: graftwood.tactics.Unit,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> bool | None:
        """Say whether a unit may move and act just now. With no answer, it may."""

class _can_target(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        unit: graftwood.tactics.Unit,
        target: graftwood.tactics.Entity,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> bool | None:
        """Say whether `unit` may pick `target`, whose keys these are. With no answer, it may."""

class _check_game(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.game.Game = ...,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[graftwood.base.problems.Problem | list[graftwood.base.problems.Problem]]:
        """Add a rule to `graftwood check`, and return what breaks it.

        Runs once, after the main scene has played its first frames."""

class _check_scene(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.game.Game = ...,
        scene: graftwood.scene.node.Node,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[graftwood.base.problems.Problem | list[graftwood.base.problems.Problem]]:
        """Add a rule about scenes to `graftwood check`. The key is the scene's name.

        Runs for every scene, on nodes that are made from its file and are not in the tree."""

class _console_commands(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.game.Game = ...,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[dict[str, collections.abc.Callable[..., object]]]:
        """Add commands to the inspector's console: return functions by the names to call them by.

        Runs before each line that is entered. Of two commands with one name, the later mod's counts."""

class _cost_to_enter(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        entity: graftwood.tactics.Entity,
        cell: graftwood.tactics.Cell,
        cost: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> float:
        """Change the cost of that same step again, for the cell that it goes into."""

class _cost_to_leave(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        entity: graftwood.tactics.Entity,
        cell: graftwood.tactics.Cell,
        cost: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> float:
        """Change the points that a step out of `cell` costs. It starts at 1; `math.inf` forbids it."""

class _do_action(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        unit: graftwood.tactics.Unit,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> collections.abc.Coroutine[typing.Any, typing.Any, typing.Any]:
        """Pick an enemy's move and perform it. Call `battle.announce(name)` to have it counted.

        One implementation runs: that of the highest priority, then of the nearest key, then the last
        loaded. Routines that it starts on `unit` end with it."""

class _do_behavior(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        player: graftwood.overworld.player.Player,
        frequency: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> typing.Any:
        """Act for one frame. The key is the behaviour, and implementing a key is what creates one.

        `key=("wander", 5)` also gives it a number. Of two mods with one key the later wins, and a
        wrapper runs around it. `frequency` is the number in the slot, for the behaviour to interpret.
        If the slot has none, it is the implementation's own default for that argument, or else 0.

        It runs while the actor is active and alive, with no condition, sequence, cutscene or pause.
        If it takes `player` and there is none, the actor stops instead."""

class _do_condition(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> bool | None:
        """Apply a condition for one frame. The key is the condition.

        Return True to keep this frame from counting toward its end."""

class _draw_actor(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        canvas: graftwood.Canvas,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> bool | None:
        """Draw something in place of the actor's figure, and return True. The origin is its feet.

        Call `actor.queue_redraw()` when what this draws changes. `actor.draw_clip` does so itself."""

class _draw_over_actor(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        canvas: graftwood.Canvas,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """Draw on top of the actor's figure, and beneath its emote."""

class _draw_panel(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.game.Game = ...,
        panel: graftwood.kit.InspectorPanel,
        selected: graftwood.scene.node.Node | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """Fill a tab of the inspector. The key is the tab's title, and implementing a key makes one.

        Runs for each picture while that tab shows. `selected` is the node chosen in the inspector."""

class _get_traits(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[str | tuple[str, ...]]:
        """Name what holds of any actor that has this behaviour in a slot, or has this condition.

        The key is the behaviour or the condition. Mods may make up traits, and test for them with
        `name in actor.traits`. The kit acts on these:

        - "always_active": it runs out of view.
        - "ignores_pause": it runs through pauses and cutscenes.
        - "floats": it rides at the water's level, and water is ground to it.
        - "solid": others bump into it, and can stand on it."""

class _inspect_actor(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[dict[str, object]]:
        """Tell the inspector more about an actor, by label. The keys are the behaviours in its slots.

        Text and numbers are listed, a `Vector3` is pointed at, and a list of them is outlined.
        So is all that a node's `_inspect` may give: a `Vector2`, a node, or a list of outlines."""

class _limit_damage(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        blow: graftwood.tactics.Blow,
        amount: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> float:
        """Have the last word on any damage, fixed damage too. The keys are the target's."""

class _list_moves(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        unit: graftwood.tactics.Unit,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[list[str]]:
        """Name moves that a unit could make, so that `graftwood sim` lists the unused ones too."""

class _modify_damage_dealt(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        blow: graftwood.tactics.Blow,
        amount: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> float:
        """Change it again. The keys are the attacker's. The Damage stat and criticals come next."""

class _modify_damage_taken(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        blow: graftwood.tactics.Blow,
        amount: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> float:
        """Change an attack's base damage. The keys are the target's."""

class _modify_stat(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        entity: graftwood.tactics.Entity,
        stat: str,
        value: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> float:
        """Change "health", "damage", "speed", "luck" or "evasion", before it is clamped."""

class _on_action_end(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        unit: graftwood.tactics.Unit,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """Tidy up after any unit's action or movement, whether it finished, failed or was cut off."""

class _on_battle_end(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React once, when `battle.result` has become "won" or "lost"."""

class _on_battle_start(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React once, when both teams have a unit on the board and before the first turn."""

class _on_behavior_started(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        behavior: str,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to a behaviour taking over, just before it runs. The key is the behaviour.

        It takes over from the other slot, from a sequence or a condition that has ended, or at spawn."""

class _on_cell_enter(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        cell: graftwood.tactics.Cell,
        state: graftwood.tactics.CellState | None,
        cause: str,
        direction: graftwood.tactics.Cell | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to an entity arriving on `cell`, even in passing. Painting under it is no arrival.

        `cause` is "walk", "push", "slide", "teleport" or "spawn". The last two have no `direction`."""

class _on_cell_exit(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        cell: graftwood.tactics.Cell,
        state: graftwood.tactics.CellState | None,
        cause: str,
        direction: graftwood.tactics.Cell | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React just before an entity leaves `cell`. The arguments are those of `on_cell_enter`."""

class _on_cell_state_changed(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        battle: graftwood.tactics.Battle,
        cell: graftwood.tactics.Cell,
        old: graftwood.tactics.CellState | None,
        new: graftwood.tactics.CellState | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to a state being set, replaced or removed. The keys are the types of both."""

class _on_condition_added(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        condition: str,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to a condition, once it has stopped the actor. The key is the condition."""

class _on_condition_ended(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        condition: str,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to a condition running out or being removed. The key is the condition."""

class _on_contact(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        player: graftwood.overworld.player.Player,
        ranged: bool,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> bool | None:
        """Decide what comes of an enemy touching the player. Return True to leave out the rest.

        Runs on each frame that they touch, and for `actor.touch(player)`, where `ranged` marks a
        shot. It does not run for an enemy that is dead, up to 20 frames old or under
        `touch_cooldown`, for an invulnerable player, or in a pause or a cutscene."""

class _on_damage(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        blow: graftwood.tactics.Blow,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to HP falling by `blow.amount`, from an attack or from fixed damage."""

class _on_death(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        source: graftwood.tactics.Entity | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to an entity's death. It has already left the board."""

class _on_frame(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.game.Game = ...,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """Act once a frame, after every node's `_process`. It does not run while the game is paused."""

class _on_heal(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        amount: int,
        source: graftwood.tactics.Entity | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to HP rising by `amount`."""

class _on_hit(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        blow: graftwood.tactics.Blow,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to an attack connecting, even for no damage. The HP has already fallen."""

class _on_kill(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        victim: graftwood.tactics.Entity,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to `entity` getting the credit for a death, after `on_death`. It may be dead too."""

class _on_miss(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        blow: graftwood.tactics.Blow,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to an entity evading an attack."""

class _on_mod_reloaded(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.game.Game = ...,
        mod: graftwood.modding.mod.Mod,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to a mod's new code going live. The key is the mod's id.

        Runs between frames, dependencies first, once state is restored.
        It does not run on first load, after a failed reload or for a rollback."""

class _on_player_in_range(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        player: graftwood.overworld.player.Player,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to each test that finds the player in range, which is every third frame.

        The keys are the behaviours in both slots, so this reaches one that is not running. It does
        not run for an actor that is inactive or dead, or has a condition."""

class _on_pre_move(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        unit: graftwood.tactics.Unit,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> collections.abc.Coroutine[typing.Any, typing.Any, list[typing.Any]]:
        """Do something before an enemy picks its move, such as heal. It does not cost the move.

        Implementations may be `async`, and are awaited in turn. `battle.cancel_action()` drops the
        rest of them, and the move."""

class _on_scene_ready(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.game.Game = ...,
        scene: graftwood.scene.node.Node,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to a new scene, once its root's `_ready` has run. The key is the scene's name.

        It does not run after a load or a rewind, or when a suspended scene resumes."""

class _on_slot_entered(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        slot: graftwood.overworld.hooks.Slot,
        frequency: float,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """Set an actor up for a behaviour that was put in a slot. The key is the behaviour.

        Runs when the actor spawns, and on the frame after code or an edit changes the slot. It does
        not run after a load, a rewind or a reload that leaves the slot as it was."""

class _on_slot_left(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        slot: graftwood.overworld.hooks.Slot,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """Undo `on_slot_entered`. The key is the behaviour that another is about to replace."""

class _on_status_gained(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        status: graftwood.tactics.Status,
        stacks: int,
        source: graftwood.tactics.Entity | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to `stacks` being added to any status of an entity, even one that it had already."""

class _on_turn_end(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to an entity's turn ending, once its whole team has acted."""

class _on_turn_start(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        entity: graftwood.tactics.Entity,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> list[typing.Any]:
        """React to an entity's turn starting, after cell states count down and its points refill."""

class _play_turn(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        game: graftwood.Game = ...,
        battle: graftwood.tactics.Battle,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> typing.Any:
        """Stand in for the player while `battle.scripted` is set, as it is in `graftwood sim`.

        Give one order: `battle.order_move(...)` or `battle.order_action(...)`. This is called again
        when that is done. Giving none ends the turn."""

class _resists_condition(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        actor: graftwood.overworld.actor.Actor,
        condition: str,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> bool | None:
        """Return True to make `actor.add_condition` do nothing. The key is the condition."""

class _slide_to(graftwood.hooks.dispatch.Hook):
    def __call__(
        self,
        *,
        entity: graftwood.tactics.Entity,
        cell: graftwood.tactics.Cell,
        direction: graftwood.tactics.Cell | None,
        key: collections.abc.Hashable = ...,
        only_while: collections.abc.Callable[[], bool] | None = ...,
    ) -> graftwood.tactics.Cell | None:
        """Name the cell that an entity which has just arrived on `cell` is carried on to, near or far.

        It stays if that cell is taken or off the board. A slide that comes round in a circle stops."""

class EngineHookCalls:
    blocks_sight: _blocks_sight
    can_act: _can_act
    can_target: _can_target
    check_game: _check_game
    _check_game_: _check_game
    check_scene: _check_scene
    _check_scene_: _check_scene
    console_commands: _console_commands
    _console_commands_: _console_commands
    cost_to_enter: _cost_to_enter
    cost_to_leave: _cost_to_leave
    do_action: _do_action
    do_behavior: _do_behavior
    do_condition: _do_condition
    draw_actor: _draw_actor
    draw_over_actor: _draw_over_actor
    draw_panel: _draw_panel
    _draw_panel_: _draw_panel
    get_traits: _get_traits
    inspect_actor: _inspect_actor
    limit_damage: _limit_damage
    list_moves: _list_moves
    _list_moves_: _list_moves
    modify_damage_dealt: _modify_damage_dealt
    modify_damage_taken: _modify_damage_taken
    modify_stat: _modify_stat
    on_action_end: _on_action_end
    on_battle_end: _on_battle_end
    on_battle_start: _on_battle_start
    on_behavior_started: _on_behavior_started
    on_cell_enter: _on_cell_enter
    on_cell_exit: _on_cell_exit
    on_cell_state_changed: _on_cell_state_changed
    on_condition_added: _on_condition_added
    on_condition_ended: _on_condition_ended
    on_contact: _on_contact
    on_damage: _on_damage
    on_death: _on_death
    on_frame: _on_frame
    on_heal: _on_heal
    on_hit: _on_hit
    on_kill: _on_kill
    on_miss: _on_miss
    on_mod_reloaded: _on_mod_reloaded
    on_player_in_range: _on_player_in_range
    on_pre_move: _on_pre_move
    on_scene_ready: _on_scene_ready
    on_slot_entered: _on_slot_entered
    on_slot_left: _on_slot_left
    on_status_gained: _on_status_gained
    on_turn_end: _on_turn_end
    on_turn_start: _on_turn_start
    play_turn: _play_turn
    resists_condition: _resists_condition
    slide_to: _slide_to
