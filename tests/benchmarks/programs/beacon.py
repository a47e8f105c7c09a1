"""A bare 60 Hz loop for jurigged to patch. It says when it first sees each new number."""

import time


def number():
    return 0


def main():
    shown, due = None, time.monotonic()
    while True:
        due += 1 / 60
        time.sleep(max(0, due - time.monotonic()))
        if number() != shown:
            shown = number()
            print("shown", shown, time.monotonic())


main()
