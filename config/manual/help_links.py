"""Which part of the manual explains each member's page."""

from fnmatch import fnmatchcase

# Patterns for the names of routes. The first that fits is used, so a route named like its neighbours needs no row.
HELP = {
    "kits-and-results.md#send-a-kit": ["make-kit"],
    "kits-and-results.md#send-results": ["send-results"],
    "kits-and-results.md#bring-in-a-file": ["bring-in"],
    "register.md#the-staff-list": ["staff-list"],
    "register.md": ["*register*"],
    "programmes.md#set-up": ["new-programme", "programme-settings", "*programme-workshop*"],
    "programmes.md#sites": ["site", "sites"],
    "programmes.md#limit-a-member-to-sites": ["member-sites"],
    "programmes.md#by-clause": ["*programme-clause*"],
    "programmes.md#a-change-for-every-site": ["*programme-change*"],
    "programmes.md": ["*programme*"],
    "game-master.md#set-up-change-or-delete-a-workshop": ["new-workshop", "workshop-settings", "delete-workshop"],
    "game-master.md#on-paper-or-from-one-screen": ["paper*"],
    "printing.md#a-workshops-cards-and-sheets": ["print-workshop"],
    "game-master.md#at-their-own-pace": ["own-pace*"],
    "game-master.md#the-console": ["console", "console-tables", "console-prepare", "control-*"],
    "game-master.md#a-room-with-no-internet": ["room-check", "signs"],
    "game-master.md#during-the-debrief": ["debrief*", "notes", "close-workshop", "open-actions"],
    "game-master.md#when-something-goes-wrong": ["console-table", "player", "people"],
    "exports.md": ["export-report", "export-actions"],
    "manager.md#by-clause": ["report-clauses", "revise-clause"],
    "manager.md#reading-a-report": ["*report*", "match-contacts"],
    "manager.md#did-it-work": ["*pulse*", "*trend*"],
    "manager.md#actions": ["*action*", "follow-up"],
    "reminders.md#chasing-by-hand": ["chased"],
    "game-master.md#try-it-alone": ["*tutorial"],
    "game-master.md": ["*workshop*", "written-cards"],
    "printing.md": ["print-*"],
    "writing-cards.md#2-turn-your-incidents-into-cards": ["*incident*"],
    "policies.md": ["*polic*", "*clause*"],
    "assistant.md": ["*-with-assistant"],
    "formats.md": ["*import*", "export-deck", "deck-template"],
    "writing-cards.md#the-directory": ["directory", "*role*", "undo-paste"],
    "writing-cards.md#pictures": ["*-picture"],
    "writing-cards.md#in-the-studio": ["*deck*", "*card*", "inbox", "*suggestion*"],
    "sign-in.md#changing-your-name-or-address": ["account-details", "confirm-address"],
    "sign-in.md": ["account*", "*token*"],
    "backups.md#on-a-laptop": ["laptop*"],
    "backups.md#the-audit-log": ["audit-log"],
    "backups.md#export": ["organisation-data", "export-organisation"],
    "running.md#members": ["organisation", "*member*", "invit*", "*invitation*", "*logo*"],
}


def place_for(route: str) -> str | None:
    return next((place for place, patterns in HELP.items() if any(fnmatchcase(route, each) for each in patterns)), None)
