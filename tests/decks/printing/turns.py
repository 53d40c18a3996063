from contextlib import ExitStack, contextmanager

from filelock import FileLock

from decks.printing.typesetting import AT_ONCE


@contextmanager
def take_every_turn(data_folder):
    """As other processes do while they make PDFs."""
    with ExitStack() as held:
        for number in range(AT_ONCE):
            held.enter_context(FileLock(data_folder / f"pdf-{number}.lock"))
        yield
