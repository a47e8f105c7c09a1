"""The art and sound of the platformer that `graftwood new game` starts from."""
