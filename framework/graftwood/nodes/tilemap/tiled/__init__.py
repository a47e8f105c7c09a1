"""Reading the files of the Tiled map editor. Imported only when a game has such a map."""
