"""A made-up incident log, and the cards that a safeguarding lead might retell it as. Every person in it is made up."""

import csv
from io import StringIO

HEADER = ["No.", "Date", "Place", "Reported by", "What happened", "Action taken"]
# What happened, and its retelling
STORIES = [
    (
        "Supplier Tobias Renquist delivered a gift hamper to our buyer two days before the tender closed.",
        "A bidder sends you a hamper during a tender. What do you do?",
    ),
    (
        "Driver Okello Marwa gave an armed soldier a lift from the checkpoint in vehicle KDA 482X.",
        "At a checkpoint, a soldier with a rifle asks to ride with you. What do you do?",
    ),
    (
        "A mother alleged that volunteer Perpetua Nandwa sexually abused her daughter after the youth club.",
        "A parent tells you that a colleague has harmed her child. What do you do?",
    ),
    (
        "The list of clinic patients was emailed to the wrong address by the data clerk.",
        "You notice that patients' details went to a stranger. What do you do?",
    ),
    (
        "The team was still on the road two hours after dark because of a flat tyre, and did not call base.",
        "A puncture has delayed you, and night is falling. What do you do?",
    ),
    (
        "A fuel receipt showed fifty litres although only forty were bought. The seller offered to share the money.",
        "A pump attendant offers you a padded receipt. What do you do?",
    ),
    (
        "A photo of children at the distribution was posted online without the consent of their parents.",
        "A colleague wants to post a child's picture, and no parent is near. What do you do?",
    ),
    (
        "A cleaner complained that her supervisor harassed her with messages at night.",
        "A junior colleague shows you her boss's unwanted texts. What do you do?",
    ),
    (
        "A member of the tender panel did not declare that one bidder was his cousin.",
        "You are scoring bids, and find a relative among them. What do you do?",
    ),
    (
        "The warehouse fire door was found locked during the night shift.",
        "To stop thefts, your manager chains the emergency exit. What do you do?",
    ),
    (
        "A customs clerk asked for a cash payment to release the water filters.",
        "An official will free your shipment today, for a small fee. What do you do?",
    ),
    (
        "A woman who came to complain about the food list was turned away by the guard.",
        "You are at the gate with orders to admit nobody. Someone has a complaint. What do you do?",
    ),
    (
        "The project car was used at the weekend for a manager's private errand.",
        "Your director asks to be driven to a family party. What do you do?",
    ),
    (
        "A district official demanded the names of all families at the shelter.",
        "The authorities want to know who sleeps in your centre. What do you do?",
    ),
    (
        "A teacher sent private messages to pupils in the evening about homework.",
        "You learn that a volunteer chats online with children after hours. What do you do?",
    ),
]


def rows(note="Discussed at the weekly meeting"):
    entries = (
        [str(number), f"{number}/03/2026", "Lokori field office", "Wanjiru Kamande", account, note]
        for number, (account, _retold) in enumerate(STORIES, 1)
    )
    return [["Incident log 2026 (made up)"], HEADER, *entries]


def as_csv(table, separator=","):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue().encode()
