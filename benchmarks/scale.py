"""Many tables, a room that reconnects, a long game and a large deck. Run: python -m benchmarks.scale"""

import argparse
import asyncio
import time
from collections.abc import Sequence

import uvloop

from benchmarks import figures, load, machine, workload
from benchmarks.machine import Server
from benchmarks.systems import followthrough
from benchmarks.tables import Table

PARTS = ("crowd", "reconnect", "long-game", "large-deck")
SECONDS_BETWEEN_MOVES = 20
ROOM = 50
RECONNECTIONS = 3
EARLY, LATE = 5, 530  # the starter deck has 75 cards, so the two are the same card
PAIRS = 6
TIMED_CARDS = 3
SMALL, LARGE = 20, 2000
DECK_CARDS = 15  # that are played of each
NOISE = 1.1  # two medians this close count as the same

Verdicts = list[list[str | float]]


async def crowd(server: Server, tables: Sequence[Table], seconds: float) -> Verdicts:
    rate, start = len(tables) / SECONDS_BETWEEN_MOVES, time.perf_counter()
    async with load.connected(tables):
        connecting = time.perf_counter() - start
        await load.paced(tables[::-1], rate, seconds / 8, [server.process])  # to warm up
        paced = await load.paced(tables, rate, seconds, [server.process])
        megabytes = server.megabytes
    p50, p99 = paced.percentile_ms(50), paced.percentile_ms(99)
    figures.print_table(
        ["Tables", "Seconds to connect", "Moves", "p50 ms", "p99 ms", "Memory MB", "Server busy %", "Load busy %"],
        [[len(tables), connecting, len(paced.latencies), p50, p99, megabytes, paced.server_busy, paced.load_busy]],
    )
    name = f"{len(tables):,} tables"
    return [
        figures.at_most(f"{name}: seconds to connect", connecting, 20),
        figures.at_most(f"{name}: p99 in ms", p99, 250),
        figures.at_most(f"{name}: memory in MB", megabytes, 600),
    ]


async def reconnect(server: Server, tables: Sequence[Table]) -> Verdicts:
    runs = []
    async with load.connected(tables):
        for _ in range(RECONNECTIONS):
            await asyncio.gather(*(table.play() for table in tables))
            versions = {table: table.version for table in tables}
            for table in tables:
                table.disconnect()
            await asyncio.sleep(1)  # for the server to notice
            with load.measuring([server.process]) as measured:
                await asyncio.gather(*(table.connect(version) for table, version in versions.items()))
            runs.append([measured.seconds, measured.server_busy, measured.load_busy])
    devices, middle = len(tables) * workload.SEATS, figures.medians(runs)
    figures.print_table(
        ["Devices reconnecting", "Seconds until all are current", "Server busy %", "Load busy %"], [[devices, *middle]]
    )
    return [figures.at_most(f"{devices} devices reconnecting: seconds", middle[0], 5)]


async def long_game(tables: Sequence[Table]) -> Verdicts:
    """Young and old tables move in turn, one move at a time. The first card only warms up."""
    early, late = load.Measured(), load.Measured()
    async with load.connected(tables):
        for _ in range(workload.ROUND):
            await asyncio.gather(*(table.play() for table in tables))
        for _ in range(TIMED_CARDS * workload.ROUND):
            for table, measured in zip(tables, [early, late] * PAIRS, strict=True):
                await measured.time_move(table, time.perf_counter())
    figures.print_table(
        ["From card", "Moves", "p50 ms", "p90 ms"],
        [
            [card, len(measured.latencies), measured.percentile_ms(50), measured.percentile_ms(90)]
            for card, measured in {EARLY: early, LATE: late}.items()
        ],
    )
    ratio = late.percentile_ms(50) / early.percentile_ms(50)
    return [figures.at_most(f"A move at card {LATE}, in moves at card {EARLY}", ratio, NOISE)]


async def large_deck(rooms: Sequence[tuple[Server, Sequence[Table]]]) -> Verdicts:
    """Two servers play the same cards in turn: their first tables on sockets, and their last by POST."""
    servers, moves = [server.process for server, _tables in rooms], moves_in(DECK_CARDS)
    on_sockets = [table for pair in zip(*(tables[:-1] for _server, tables in rooms), strict=True) for table in pair]
    async with load.connected(on_sockets):
        with load.measuring(servers) as by_socket:
            for _ in range(moves):
                for table in on_sockets:
                    await table.play()
    with load.measuring(servers) as by_post:
        for _made in zip(*(followthrough.posted(tables[-1], DECK_CARDS) for _server, tables in rooms), strict=True):
            pass
    costs = {
        "on a socket": [1000 * cpu / moves / len(on_sockets) * len(rooms) for cpu in by_socket.cpu],
        "by POST": [1000 * cpu / moves for cpu in by_post.cpu],
    }
    figures.print_table(
        ["CPU ms a move", f"{SMALL} cards", f"{LARGE} cards"], [[way, *ms] for way, ms in costs.items()]
    )
    return [
        figures.at_most(f"A move {way} with {LARGE} cards, in moves with {SMALL}", large / small, NOISE)
        for way, (small, large) in costs.items()
    ]


def moves_in(cards: int) -> int:
    return len(list(workload.moves(workload.starter_cards(cards))))


def staggered(tables: int) -> list[int]:
    return [number % workload.ROUND for number in range(tables)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sockets", choices=followthrough.PATHS, default="pages")
    parser.add_argument("--tables", type=int, default=1000, help="in the crowd")
    parser.add_argument("--seconds", type=float, default=40, help="for which the crowd is measured")
    options = parser.parse_args()
    print(machine.description(), machine.prepare_for_load(), f"{followthrough.TITLES[options.sockets]}.")
    verdicts = []
    if "crowd" in options.only:
        with followthrough.running(options.sockets, staggered(options.tables)) as (server, tables):
            verdicts += uvloop.run(crowd(server, tables, options.seconds))
    if "reconnect" in options.only:
        with followthrough.running(options.sockets, staggered(ROOM)) as (server, tables):
            verdicts += uvloop.run(reconnect(server, tables))
    if "long-game" in options.only:
        played = [moves_in(card - 2) for card in (EARLY, LATE)] * PAIRS
        with followthrough.running(options.sockets, played, 2 * LATE) as (server, tables):
            verdicts += uvloop.run(long_game(tables))
    if "large-deck" in options.only:
        small, large = (followthrough.running(options.sockets, [0] * 4, cards) for cards in (SMALL, LARGE))
        with small as small_room, large as large_room:
            verdicts += uvloop.run(large_deck([small_room, large_room]))
    figures.print_verdicts(verdicts)


if __name__ == "__main__":
    main()
