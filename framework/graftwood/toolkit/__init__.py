"""What the mod author's commands do: make, check, pack and install. A game never imports it."""
