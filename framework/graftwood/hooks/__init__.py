"""Hooks: how mods declare, implement and call events."""
