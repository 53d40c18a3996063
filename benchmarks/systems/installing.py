"""The peers are installed once, into the cache, by their registries' usual clients."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks import machine, workload
from games.conduct.cards import asks_whom

APPS = Path(__file__).parents[1] / "peer_apps"


def install(folder: Path, *commands: Sequence[str]) -> None:
    done = folder / "installed"
    if not done.exists():
        folder.mkdir(parents=True, exist_ok=True)
        for command in commands:
            if not shutil.which(command[0]):
                raise SystemExit(f"Installing {folder.name} needs {command[0]}, which was not found.")
            subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)
        done.touch()


@contextmanager
def copy_of_app(name: str) -> Iterator[Path]:
    with machine.scratch_folder() as folder:
        shutil.copytree(APPS / name, folder, dirs_exist_ok=True)
        english = [{name: card[name] for name in card.keys() - {"translations"}} for card in workload.starter_cards()]
        cards = [card | {"asks_whom": card["type"] == "scenario" and asks_whom(card)} for card in english]
        (folder / "workload.json").write_text(json.dumps({"cards": cards, "names": workload.NAMES}))
        yield folder
