"""The pytest plugin for mod authors."""
