"""Keeps the catalogues in step with the code. Run: python -m scripts.translations

It needs gettext. The compiled catalogues are committed, so that nobody else does.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "config" / "locale"
APPS = {"accounts", "config", "decks", "installation", "programmes", "register", "reports", "sessions"}


def extract(root: Path) -> None:
    """Adds new sentences to the catalogues under this folder, and takes out those that are gone."""
    others = [f"--ignore={path.name}/*" for path in root.iterdir() if path.is_dir() and path.name not in APPS]
    options = ["--all", "--no-location", "--no-obsolete", "--no-wrap", "--verbosity=0", *others]
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "manage.py", "makemessages", *options]
        subprocess.run(command, cwd=root, env=os.environ | {"FOLLOWTHROUGH_DATA_DIR": data}, check=True)


def compile_to(catalogue: Path, compiled: Path) -> None:
    subprocess.run(["msgfmt", "--check-format", "--statistics", "-o", compiled, catalogue], check=True)


if __name__ == "__main__":
    extract(ROOT)
    for catalogue in sorted(LOCALE.glob("*/LC_MESSAGES/django.po")):
        print(catalogue.relative_to(ROOT), end=": ", flush=True)
        compile_to(catalogue, catalogue.with_suffix(".mo"))
