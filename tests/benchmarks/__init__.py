"""Graftwood beside its peers. Run `python -m tests.benchmarks --help`.

These are benchmarks, not tests: nothing here fails for being slow.
"""
