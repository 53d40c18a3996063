"""Keeps the catalogues in step with the code. Run: python -m scripts.translations [NEW_LOCALE]

The sentences that players see are in config/locale/players/, and the rest in config/locale/. It needs gettext. The
compiled catalogues are committed, so that nobody else does.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
APPS = {"accounts", "config", "decks", "installation", "programmes", "register", "reports", "sessions"}
MEMBERS, PLAYERS = Path("config/locale"), Path("config/locale/players")
CATALOGUE = "LC_MESSAGES/django.po"

# By folder, the files whose sentences players see. config/players_sentences.py takes single ones from other files.
PLAYERS_FILES = {
    "accounts/directory": "common_roles.py",
    "config": "players_sentences.py",
    "config/templates": "40[04].html 413.html 429.html 50?.html base.html languages.html stale_form.html "
    "unstorable.html",
    "decks/cards": "starter_words.py wording.py",
    "decks/templates/decks": "cards/*",
    "register": "names.py signing.py templates/register/sign.html",
    "reports": "debrief/dot_vote.py templatetags/figures.py",
    "reports/templates/reports": "chart.html conduct/answers.html dilemma/leaning.html */debrief_card.html "
    "own_pace/* polled.html",
    "reports/templates/reports/actions": "complete.html conclusions.html due.html for_players.html pill.html "
    "progress.html what_is_changing.html",
    "reports/templates/reports/debrief": "ballot*.html card.html changes.html dots.html next_voter.html note*.html "
    "*phone.html progress.html room.html screen.html topic.html vote.html",
    "reports/templates/reports/pulse": "answer.html closed.html question.html thanks.html",
    "sessions": "by_game/*_tutorial.py json_bodies.py live/* models/anonymous.py models/people.py own_pace/* "
    "paper/questions.py people/* play/* refusals.py room/granting.py room/notes.py",
    "sessions/templates": "conduct/* dilemma/*",
    "sessions/templates/sessions": "console/phone_check.html joining/* no_connection.html notes/* recap/* regions/* "
    "room_screen/* screens/* turn_notice/* unreadable_table.html written_cards/on_the_pile.html "
    "written_cards/write.html",
    "sessions/templates/sessions/own_pace": "dilemma.html finish.html next.html page.html pass.html "
    "privacy_notice.html quiz.html scenario.html take_away.html track.html welcome.html wild.html wrong_link.html",
}
PLAYERS_PATTERNS = [f"{folder}/{name}" for folder, names in PLAYERS_FILES.items() for name in names.split()]

NEW_CATALOGUE = r"""msgid ""
msgstr ""
"Language: {locale}\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""


def catalogues(root: Path) -> list[Path]:
    return [path for part in (MEMBERS, PLAYERS) for path in sorted((root / part).glob(f"*/{CATALOGUE}"))]


def extract(root: Path) -> None:
    """Adds new sentences to the catalogues under this folder, and takes out those that are gone."""
    with tempfile.TemporaryDirectory() as folder:
        sentences = _all_sentences(root, folder)
        of_players = [f"--location={pattern}" for pattern in PLAYERS_PATTERNS]
        templates = {MEMBERS: Path(folder, "members.pot"), PLAYERS: Path(folder, "players.pot")}
        templates[PLAYERS].write_bytes(_run("msggrep", *of_players, "-", given=sentences))
        templates[MEMBERS].write_bytes(_run("msggrep", *of_players, "--invert-match", "-", given=sentences))
        merged = {}
        for catalogue in catalogues(root):
            locale = catalogue.parents[1]
            # A sentence that goes from one part to the other takes its translation with it.
            known = [f"--compendium={path}" for path in catalogues(root) if path.parents[1].name == locale.name]
            both = _run("msgmerge", "--quiet", *known, catalogue, templates[locale.parent.relative_to(root)])
            merged[catalogue] = _run("msgattrib", "--no-obsolete", "--no-location", "--no-wrap", given=both)
    for catalogue, text in merged.items():
        catalogue.write_bytes(text)


def start_for_players(root: Path, locale: str) -> None:
    """With a header alone, which `extract` then fills."""
    catalogue = root / PLAYERS / locale / CATALOGUE
    catalogue.parent.mkdir(parents=True, exist_ok=True)
    with catalogue.open("x", encoding="utf-8") as file:
        file.write(NEW_CATALOGUE.format(locale=locale))


def compile_to(catalogue: Path, compiled: Path) -> None:
    subprocess.run(["msgfmt", "--check-format", "--statistics", "-o", compiled, catalogue], check=True)


def _all_sentences(root: Path, data_folder: str) -> bytes:
    others = [f"--ignore={path.name}/*" for path in root.iterdir() if path.is_dir() and path.name not in APPS]
    options = ["--keep-pot", "--locale=en", "--exclude=en", "--verbosity=0", *others]  # the template, and no catalogue
    command = [sys.executable, "manage.py", "makemessages", *options]
    subprocess.run(command, cwd=root, env=os.environ | {"FOLLOWTHROUGH_DATA_DIR": data_folder}, check=True)
    template = root / MEMBERS / "django.pot"
    sentences = template.read_bytes()
    template.unlink()
    return sentences


def _run(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


if __name__ == "__main__":
    for new_locale in sys.argv[1:]:
        start_for_players(ROOT, new_locale)
    extract(ROOT)
    for each in catalogues(ROOT):
        print(each.relative_to(ROOT), end=": ", flush=True)
        compile_to(each, each.with_suffix(".mo"))
