"""The source of the game's characters, emotes and items: `python -m seeds.art.cast` draws them."""
