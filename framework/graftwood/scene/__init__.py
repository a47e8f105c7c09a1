"""The scene tree and what lives on it: nodes, fields, signals, steps and routines."""
