"""Drop a file on a window as a file manager does, by XDND: python dropping.py WINDOW FILE"""

import sys
from ctypes import byref, c_char_p, c_ubyte
from pathlib import Path

from pyglet.libs.x11 import xlib

target, uri = int(sys.argv[1]), f"{Path(sys.argv[2]).as_uri()}\r\n".encode()
display = xlib.XOpenDisplay(c_char_p())
source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)


def atom(name):
    return xlib.XInternAtom(display, name.encode(), False)


xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
event = xlib.XEvent()
for name, *data in (
    ("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0),
    ("XdndPosition", 0, 100 << 16 | 100, 0, atom("XdndActionCopy")),
    ("XdndDrop", 0, 0, 0, 0),
):
    message = event.xclient
    message.type, message.window, message.format = xlib.ClientMessage, target, 32
    message.message_type, message.data.l[:] = atom(name), [source, *data]
    xlib.XSendEvent(display, target, False, 0, byref(event))
while event.type != xlib.SelectionRequest:
    xlib.XNextEvent(display, byref(event))
asked, reply = event.xselectionrequest, xlib.XEvent()
text = (c_ubyte * len(uri))(*uri)
xlib.XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, 0, text, len(uri))
reply.xselection.type = xlib.SelectionNotify
for field in ("requestor", "selection", "target", "property", "time"):
    setattr(reply.xselection, field, getattr(asked, field))
xlib.XSendEvent(display, asked.requestor, False, 0, byref(reply))
xlib.XSync(display, False)
