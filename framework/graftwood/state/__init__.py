"""Game state as data: snapshots, hashes, saves, and moving state onto new code."""
