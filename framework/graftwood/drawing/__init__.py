"""What a game looks like, worked out with no window: canvases, text, draw order and the atlas."""
