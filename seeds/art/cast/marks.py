"""Small marks that poses add round a body: sparks, dust, sweat and flying earth."""

from .pixels import Picture, Point, grid, part

Mark = tuple[Picture, Point]

GLINT = grid(".T. T6T .T.")
SPARK = grid("..T.. ..6.. T666T ..6.. ..T..")
FLARE = grid("...T... .s.6.s. ..666.. T66666T ..666.. .s.6.s. ...T...")
SWEAT = part(".t tt ss")
CLOD = part("DC CB")
CRUMB = grid("ED DB")
DUST = grid(".FFF. FFFFE FFFEE .EEE.")
PUFF = grid(".66. 6665 6655 .55.")
RUSH = grid("6666 .... .... .555")
VEIN = part("..R.R.. ..R.R.. RRQ.QRR ....... RRQ.QRR ..R.R.. ..R.R..")
SWISH = grid("""
    666.....
    ..666...
    ...t66..
    ....t66.
    ....t66.
    .....t66
    .....t66
    .....t66
    .....t66
    ....t66.
    ....t6..
""")
