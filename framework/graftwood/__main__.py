"""`python -m graftwood`, for where the `graftwood` command is not on the path."""

from graftwood.cli import main

if __name__ == "__main__":
    main(prog_name="graftwood")
