"""Python keeps its frames in blocks of 16 kB, and asks the system for one at each call that does not fit.

It gives the block back at the return. So a loop that stands at a block's edge does that at every turn, as templates do
all the time. Under pytest, this was a fifth of the processor time of the tests of pages.
"""

SLOTS = 70_000  # just over half a megabyte, so Python takes a whole one


def make_room_below(function):
    """Its frame then starts one large block, which has room for all that it calls."""
    function.__code__ = function.__code__.replace(co_stacksize=SLOTS)
