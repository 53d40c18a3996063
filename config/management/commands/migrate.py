import gc
from typing import Any

from django.core.management.commands import migrate

from config.server import data_checks, postgres


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        data_checks.require_undamaged()  # or its copy would push a sound one out
        with postgres.one_at_a_time():  # machines that start together would race on the tables and the starter decks
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        """Each step leaves model classes behind. Piled up, they would cost the server that follows 13 MB."""
        super().migration_progress_callback(action, *args, **kwargs)
        if action in {"render_start", "apply_success"}:
            gc.collect()
        if action == "render_start":
            gc.freeze()  # so that those collections are quick
