"""A program that makes one PDF and ends, since Typst never gives its memory back. It imports none of the project.

It reads its order as a line of JSON, and writes the PDF to its output. `typesetting.py` starts it.
"""

import json
import os
import sys
import threading

NICENESS = 10  # beside a busy server it gets a tenth of a core, so it still ends


def main(niceness: int) -> None:
    if sys.platform != "win32":  # there its parent sets it
        os.nice(niceness)
    import typst  # after that, so that its threads have the priority too

    order = json.loads(sys.stdin.buffer.readline())
    fonts = typst.Fonts(**order["fonts"])
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    # As an input, the text is only ever data: typst reads none of it as markup.
    pdf = typst.compile(order["template"], root=order["root"], font_paths=fonts, sys_inputs={"data": order["data"]})
    sys.stdout.buffer.write(pdf)
    sys.stdout.buffer.flush()
    os._exit(0)  # the system frees the memory faster than Typst would


def _end_with_the_parent() -> None:
    """The input stays open for as long as the parent lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]))
