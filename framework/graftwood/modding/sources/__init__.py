"""Find the bytes of mods: in folders, zips and pip packages. Nothing here runs their code."""
