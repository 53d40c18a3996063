"""What happened in the demo's year. All of it is made up, and its people are roles."""

from dataclasses import dataclass

DIRECTORY = """Security focal point\tThe security officer\tRadio channel 2
Safeguarding focal point\tThe protection lead\tExtension 14
Finance manager\tThe head of finance\tExtension 11
Programme manager\tThe head of programmes\tExtension 12
Line manager\tYour own manager
HR manager\tThe head of people\tExtension 13
Data protection focal point"""


@dataclass(frozen=True)
class Change:
    title: str
    owner: str
    due_after: int  # days after the workshop
    evidence: str = ""
    verified: bool = False
    finding: str = ""  # the key of the one that it answers


@dataclass(frozen=True)
class Survey:
    day: int
    people: int
    care: float  # how often someone takes the policy option, or has noticed a change that was made


@dataclass(frozen=True)
class Chapter:
    title: str
    days_ago: int
    seats: tuple[int, ...]
    care: float
    summary: str
    note: str
    conclusion: str
    changes: tuple[Change, ...] = ()
    game: str = "conduct"
    pulses: tuple[Survey, ...] = ()
    site: str = "Head office"


YEAR = (
    Chapter(
        "Head office, first workshop",
        350,
        (5, 5),
        0.15,
        "People knew the travel rules well, and were far less sure whom to tell about complaints and data.",
        "Nobody at our table knew the complaints number.",
        "When in doubt, stop and call. Arriving late is never held against anyone.",
        (
            Change(
                "Put the complaints number on every staff badge",
                "Head of people",
                30,
                "New badges went to all staff.",
                True,
                finding="dots",
            ),
            Change(
                "Put emergency contacts in every vehicle",
                "Fleet officer",
                21,
                "A card is fixed in each of the vehicles.",
                True,
            ),
        ),
        pulses=(Survey(30, 9, 0.5), Survey(90, 12, 0.65)),
    ),
    Chapter(
        "Northern sub-office",
        240,
        (4,),
        0.3,
        "A small team, so there are no counts. The talk was mostly about travelling with no phone signal.",
        "Our radio does not reach the last two villages.",
        "Agree safe stopping places before each trip.",
        (
            Change(
                "Agree and map safe stopping places on the northern road",
                "Security officer",
                45,
                "The map hangs in the radio room.",
                True,
            ),
        ),
        pulses=(Survey(30, 4, 0.7),),
        site="Highlands",
    ),
    Chapter(
        "Engineers' afternoon",
        160,
        (5, 5),
        0.3,
        "An afternoon of learning for the water and shelter engineers.",
        "Our tenders do not ask what a design will cost to run.",
        "Ask who pays and who gains before comparing the costs.",
        game="dilemma",
    ),
    Chapter(
        "Drivers and guards",
        100,
        (3, 3),
        0.4,
        "Drivers often meet a dilemma first, and are the last to be asked about policy.",
        "Guards have no way to make a report at night.",
        "A driver may always refuse a trip that feels unsafe.",
        (
            Change(
                "Give the night guards a phone with credit",
                "Head of logistics",
                14,
                "It has been at the gate for two weeks.",
                True,
            ),
            Change("Write the drivers' right to refuse into the travel rules", "Security officer", 60),
        ),
        pulses=(Survey(30, 8, 0.6),),
        site="Coast",
    ),
    Chapter(
        "Field office, all staff",
        35,
        (5, 5, 5, 4, 4),
        0.45,
        "More people chose the policy option than a year ago. The talk kept returning to sharing data.",
        "We have no simple form for a partner's request for data.",
        "Tell someone the same day, even if you are not sure that it matters.",
        (
            Change(
                "Open a gift register",
                "Head of finance",
                14,
                "The register is open, and has its first three entries.",
                True,
            ),
            Change("Name a data protection focal point", "Country director", 28, finding="contacts"),
            Change(
                "Draft a one-page form for requests for data",
                "Head of programmes",
                50,
                "The draft is on the shared drive.",
                finding="dots",
            ),
        ),
        pulses=(Survey(30, 19, 0.6),),
        site="Coast",
    ),
)
