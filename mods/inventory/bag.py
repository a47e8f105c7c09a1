"""A kind of item is a class, and its flag is that class's name: "goods:Berry"."""

from collections.abc import Mapping

from graftwood import Game, GraftwoodError, Node, hookimpl, this_mod


def _effects(setting: str) -> Mapping[str, list[str]]:
    table: dict[str, list[str]] = this_mod().settings[setting]
    for foe, effects in table.items():
        if not (isinstance(effects, list) and all(isinstance(each, str) for each in effects)):
            raise GraftwoodError(
                f'the setting "{setting}.{foe}" is a list of effects: ["goods:Berry += 1"].'
            )
    return table


REWARDS, LOSSES = _effects("rewards"), _effects("losses")


class Item(Node):
    """All that the player has of one kind. `text` is its name, and `hint` says what it is for."""

    text: str = ""
    hint: str = ""
    icon: str = ""
    count: int = 0


class Bag(Node):
    """Its children are the items. `news` are the gains and losses that have yet to be shown."""

    news: list[tuple[Item, int]] = []

    @property
    def contents(self) -> list[Item]:
        return [item for item in self.get_children(Item) if item.count]

    def count(self, kind: type[Item]) -> int:
        return sum(item.count for item in self.get_children(kind) if type(item) is kind)

    def get_flag_uses(self) -> tuple[list[str], list[str]]:
        return [], [each for effects in (*REWARDS.values(), *LOSSES.values()) for each in effects]


def _kind(game: Game, name: str) -> type[Item] | None:
    mod, _, cls = name.partition(":")
    kind = getattr(game.mods[mod].module, cls, None)
    return kind if isinstance(kind, type) and issubclass(kind, Item) else None


@hookimpl
def read_flag(game: Game, name: str) -> int | None:
    kind = _kind(game, name)
    return game.autoload(Bag).count(kind) if kind else None


@hookimpl
def write_flag(game: Game, name: str, value: int) -> bool | None:
    """Taking more than there is leaves none."""
    if (kind := _kind(game, name)) is None:
        return None
    bag = game.autoload(Bag)
    item = next((each for each in bag.get_children(kind) if type(each) is kind), None)
    item = item or bag.add_child(kind())
    if change := max(value, 0) - item.count:
        item.count += change
        bag.news.append((item, change))
    return True
