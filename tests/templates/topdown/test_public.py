"""A template is what people copy, so it may use nothing that could change."""

import ast
import importlib

from graftwood.toolkit.shipped import TEMPLATES


def test_it_uses_only_the_public_api():
    for file in (TEMPLATES / "topdown").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("graftwood"):
                assert node.module in ("graftwood", "graftwood.ai")
                public = importlib.import_module(node.module).__all__
                assert {alias.name for alias in node.names} <= set(public)
            assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_")), file
