"""How one mod changes another's code, with `@around` or a monkeypatch, and how that is undone."""
