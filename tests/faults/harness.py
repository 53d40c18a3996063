"""One run: tables play while faults strike, then all comes to rest and the evidence is gathered."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from random import Random

from tests.api import NAMES, Api, Room
from tests.cards import deck, dilemma_decks, quiz, scenario, whom_scenario, wild
from tests.faults import own_pace
from tests.faults.checks import Evidence
from tests.faults.clients import Bot, GameMaster, Network
from tests.faults.importing import Importer
from tests.faults.schedule import Faults, plan, until
from tests.faults.stack import hosted
from tests.server.programs import Forked

SEATS = 4
FIRST_TIME_LIMIT = 10  # in hurried minutes
# A player is asked about a card once, so there must be more than a table gets through.
CARDS = [make(f"{make.__name__}-{number}") for number in range(40) for make in (scenario, whom_scenario, wild)]


def run(folder, faults, seed, tables=20):
    with hosted(folder) as stack:
        made = _printed_by("organisations", stack, str(faults + 1))
        ledger, bots, importer, at_rest = asyncio.run(_play(stack, made, tables, faults, Random(seed)))
        stored = _printed_by("records", stack)
        asyncio.run(until(lambda: set(stored["actions"]) <= {mail["To"] for mail in stack.mail.mails}))
        views = [(bot.view, bot.device.view) for bot in bots]
        mails = [(str(mail["To"]), str(mail["Message-ID"])) for mail in stack.mail.mails]
        to_owners = [mail for mail in mails if mail[0].startswith("owner-")]  # not about actions that came in files
        return Evidence(ledger, stored, views, to_owners, [at_rest, (importer.offices, stored["offices"])])


def _seat_tables(api, count):
    """The tables of a game share a workshop, so that their private answers meet in one count."""
    both = {"tables": count // 2, "minutes": FIRST_TIME_LIMIT}
    rooms = [
        Room.set_up(api, deck(*CARDS), length=None, **both),
        Room.set_up(api, *dilemma_decks(quiz()), game="dilemma", length=60, triangles=[*range(1, 60)], **both),
    ]
    with ThreadPoolExecutor(4) as pool:
        seating = [pool.submit(_seat, room, table) for room in rooms for table in room.workshop["tables"]]
        tables = [seated.result() for seated in seating]
        list(pool.map(Room.start, rooms))
    return tables


def _seat(room, table):
    return [room.join(name, table["code"]) for name in NAMES[:SEATS]]


async def _play(stack, made, count, faults, random):
    api = Api.over_http(stack.webs[0].url, made["token"])
    ended = Room.playing(api)
    ended.end()
    network = Network(stack.webs, Random(random.random()))
    master = GameMaster(network, api.token, Random(random.random()))
    tables = [[Bot(network, device, Random(random.random())) for device in table] for table in _seat_tables(api, count)]
    bots = [bot for table in tables for bot in table]
    code = own_pace.set_up(api, deck(*(scenario(f"alone-{number}") for number in range(own_pace.HAND))))
    phones = [own_pace.Phone(network, code, Random(random.random())) for _phone in range(count // 2)]
    importer = Importer(network, made["session"], made["slugs"], Random(random.random()))
    async with network.http, asyncio.TaskGroup() as group:
        devices = [group.create_task(job()) for bot in bots for job in (bot.listen, bot.ping, bot.play)]
        work = [group.create_task(master.give_more_time(table)) for table in tables]
        work.append(group.create_task(master.make_actions(ended.workshop["id"])))
        work += [group.create_task(phone.play()) for phone in phones]
        importing = group.create_task(_import_and_look(stack, importer))
        await Faults(stack, bots, phones, importer).run(plan(faults, random), random)

        master.is_working = importer.is_working = False
        for phone in phones:
            phone.is_playing = False
        await asyncio.gather(*work)
        assert await master.make_action(ended.workshop["id"]), "no action could be made after the last fault"
        await _come_to_rest(tables, bots)
        for task in devices:
            task.cancel()
    return network.ledger, bots, importer, importing.result()


async def _import_and_look(stack, importer):
    """Returns what the offices held after the last fault. Then it does again each import that it had left."""
    await importer.work()
    at_rest = deepcopy(importer.offices), await asyncio.to_thread(_printed_by, "records", stack, "offices")
    await importer.finish()
    return at_rest


async def _come_to_rest(tables, bots):
    """With no moves, only the server's own clock can settle a deadline. What never happens is left to the checks."""
    for bot in bots:
        bot.is_playing = False
    await until(lambda: not any(bot.is_busy for bot in bots))
    await _catch_up([table[0] for table in tables])
    await until(lambda: not any(bot.view["ends_at"] or bot.view["card_ends_at"] for bot, *_others in tables))
    await _catch_up(bots)


async def _catch_up(bots):
    behind = list(bots)

    def all_are_current():
        if behind[-1].view == behind[-1].device.view:
            behind.pop()
        return not behind

    await until(all_are_current)


def _printed_by(module, stack, *arguments):
    printed = Forked(f"tests.faults.{module}").run(arguments, stack.webs[0].environment)
    assert printed.returncode == 0, printed.stderr
    return json.loads(printed.stdout)
