"""The mods that pages of the manual build on the shipped game."""

from tests.test_docs import FILE_NAME, ROOT, tokens


def write_page(page, folder):
    """Blocks that name the same file are its parts, in order."""
    for token, _ in tokens(ROOT / "docs" / page):
        if token.type == "fence" and (named := FILE_NAME.match(token.content.partition("\n")[0])):
            file = folder / named[1]
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a", encoding="utf-8") as output:
                output.write(token.content)


def commands_of(page):
    """The words after `graftwood`, of each command in a block of shell."""
    blocks = (t.content for t, _ in tokens(ROOT / "docs" / page) if t.info == "sh")
    lines = (line.split() for block in blocks for line in block.splitlines())
    return {words[1]: words[1:] for words in lines if words[0] == "graftwood"}
