from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "live"  # Django's own app has the label "sessions"

    def ready(self) -> None:
        from accounts.directory import site_records
        from accounts.members.membership import game_master_left
        from decks.incidents import queue
        from sessions import write_ahead_log
        from sessions.set_up import at_sites, projector_links

        game_master_left.connect(projector_links.replace_all)
        queue.erased.connect(lambda **_sent: write_ahead_log.empty(), weak=False, dispatch_uid="empty the log")
        site_records.site_renamed.connect(at_sites.on_renamed)
        site_records.finding_uses.connect(at_sites.uses_of)
