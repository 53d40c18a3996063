"""Who each route is for. Adding a route means deciding that here."""

# Open to anyone, with arguments to try them with.
PUBLIC = {
    "health": [],
    "home": [],
    "manual": [],
    "manual-page": ["printing"],
    "set_language": [],
    "join": [],
    "phone": [],
    "write-card": [],
    "turn-notice": [],
    "share-phone": [],
    "write-note": [],
    "write-evaluation": [],
    "find-team": [],
    "sign-register": [],
    "recap": [],
    "recap-file": [],
    "debrief-phone": [],
    "agreed-phone": [],
    "api-join": [],
    "api-schema": [],
    "api-no-such-route": [],
    "account_login": [],
    "account_logout": [],
    "account_change_password": [],
    "account_set_password": [],
    "account_reset_password": [],
    "account_reset_password_done": [],
    "account_reset_password_from_key": ["1", "wrong"],
    "account_reset_password_from_key_done": [],
    **{name: [] for name in ("sso", "sso-callback", "account_reauthenticate", "mfa_index", "mfa_authenticate")},
    **{name: [] for name in ("mfa_reauthenticate", "mfa_activate_totp", "mfa_deactivate_totp")},
    **{name: [] for name in ("mfa_view_recovery_codes", "mfa_generate_recovery_codes")},
}

# Open to whoever holds the code or secret in the address.
BY_SECRET = ["first-run", "sign-in-link", "invitation", "join-with-code", "phone-check", "projector", "suggest"]
BY_SECRET += ["first-run-from-kit"]
BY_SECRET += ["debrief-screen", "room-screen", "action-link", "action-link-file", "agreed", "pulse-link", "logo"]
BY_SECRET += ["phone-picture", "recap-picture", "projector-picture", "debrief-phone-picture", "debrief-screen-picture"]
BY_SECRET += ["pulse-picture", "first-run-from-backup"]
BY_SECRET += ["own-pace", "own-pace-move", "own-pace-picture", "own-pace-recap", "own-pace-recap-file"]
BY_SECRET += ["own-pace-register", "own-pace-results"]

# A hosted server does not have these.
LAPTOP_PAGES = ["laptop", "laptop-backup", "laptop-restore", "laptop-stop"]

# An organisation's pages, by the role that they need.
PAGES = {
    **dict.fromkeys(["workshops", "report", "account", "revoke-token"], "member"),
    **dict.fromkeys(["organisation", "invite", "withdraw-invitation", "change-member", "change-logo"], "owner"),
    **dict.fromkeys(["decks", "new-deck", "deck", "deck-details", "copy-deck", "publish-deck"], "game_master"),
    **dict.fromkeys(
        ["new-card", "card", "arrange-card", "restore-card", "archive-deck", "deck-version"], "game_master"
    ),
    **dict.fromkeys(["search-cards", "map-roles", "inbox", "settle-suggestion"], "game_master"),
    **dict.fromkeys(["directory", "new-role", "role", "undo-paste"], "game_master"),
    **dict.fromkeys(["new-workshop", "console", "console-tables", "end-workshop", "room-check"], "game_master"),
    **dict.fromkeys(["control-table", "written-cards", "control-room", "signs", "player"], "game_master"),
    **dict.fromkeys(["programme", "programme-standard", "programme-cards", "programme-card"], "member"),
    **dict.fromkeys(["programme-contacts", "programme-method", "export-programme"], "member"),
    **dict.fromkeys(["workshop-settings", "delete-workshop", "start-programme-workshop"], "game_master"),
    **dict.fromkeys(["programmes", "programme-workshops"], "member"),
    **dict.fromkeys(["new-programme", "programme-settings", "run-programme-again", "delete-programme"], "game_master"),
    **dict.fromkeys(["add-programme-workshop", "take-out-programme-workshop"], "game_master"),
    **dict.fromkeys(["register", "programme-register", "workshop-register"], "member"),
    **dict.fromkeys(["register-person", "export-register", "staff-list", "add-to-register"], "game_master"),
    "register-periods": "owner",
    **dict.fromkeys(LAPTOP_PAGES, "owner"),
    **dict.fromkeys(["change-picture", "card-picture"], "game_master"),
    "report-picture": "member",
    "own-pace-console": "game_master",
    **dict.fromkeys(["make-kit", "send-results", "bring-in"], "game_master"),
    **dict.fromkeys(["settle-in-deck", "settle-in-card"], "game_master"),
    **dict.fromkeys(["draft-with-assistant", "translate-with-assistant"], "game_master"),
    "print-deck": "game_master",
    **dict.fromkeys(["print-workshop", "paper", "paper-screen", "paper-card", "paper-record"], "game_master"),
    "paper-twin": "game_master",
    **dict.fromkeys(["people", "console-prepare", "console-table"], "game_master"),
    **dict.fromkeys(["tutorial", "finish-tutorial"], "game_master"),
    **dict.fromkeys(["audit-log", "organisation-data", "export-organisation"], "owner"),
    **dict.fromkeys(["notes", "debrief"], "game_master"),
    **dict.fromkeys(["import-incidents", "incidents", "incident"], "game_master"),
    **dict.fromkeys(["policies", "import-policy", "policy", "clause", "cite-clause", "update-clauses"], "game_master"),
    **dict.fromkeys(["import-deck", "past-import", "export-deck", "deck-template"], "game_master"),
    **dict.fromkeys(["report-changes", "report-pulses", "report-findings", "report-cards"], "member"),
    **dict.fromkeys(["report-notes", "report-themes", "report-method", "trends"], "member"),
    **dict.fromkeys(["report-clauses", "revise-clause", "programme-clauses", "revise-programme-clause"], "member"),
    **dict.fromkeys(["follow-up", "chased", "export-report"], "member"),
    **dict.fromkeys(["export-actions", "account-details", "confirm-address"], "member"),
    **dict.fromkeys(["remove-member", "sites", "site", "member-sites"], "owner"),
    **dict.fromkeys(["programme-changes", "new-programme-change", "programme-change"], "member"),
    **dict.fromkeys(["new-action", "action", "action-file", "action-sheet"], "member"),
    **dict.fromkeys(["match-contacts", "open-actions", "close-workshop", "pulse", "pulse-sheet"], "game_master"),
}

# The role that each needs, and what its ID names.
API_ROUTES = {
    "api-decks": ("game_master", None),
    "api-deck": ("game_master", "deck_id"),
    "api-workshops": ("member", None),
    "api-programmes": ("member", None),
    "api-programme": ("member", "programme_id"),
    "api-programme-workshops": ("game_master", "programme_id"),
    "api-workshop": ("member", "workshop_id"),
    "api-end-workshop": ("game_master", "workshop_id"),
    "api-tally": ("game_master", "workshop_id"),
    "api-report": ("member", "workshop_id"),
    "api-programme-report": ("member", "programme_id"),
    "api-sites": ("member", None),
    "api-actions": ("member", None),
    **dict.fromkeys(["api-action", "api-complete-action", "api-verify-action"], ("member", "action_id")),
    **dict.fromkeys(["api-send-action-back", "api-drop-action", "api-withdraw-check"], ("member", "action_id")),
    "api-register": ("game_master", "workshop_id"),
    "api-table": ("game_master", "table_id"),
    "api-start-table": ("game_master", "table_id"),
    "api-control-table": ("game_master", "table_id"),
}

# Pages that change what all sites share, and so are closed to a member who is limited to some.
FOR_EVERY_SITE = ["map-roles", "staff-list", "new-programme-change", "programme-change"]
FOR_EVERY_SITE += ["new-programme", "programme-settings", "run-programme-again", "delete-programme"]
FOR_EVERY_SITE += ["add-programme-workshop", "take-out-programme-workshop", "revise-programme-clause"]

# IDs of what all sites share. Any other ID in an address is taken to be of one site's thing.
SHARED_IDS = {"programme_id", "common_id", "role_id", "token_id"}
SHARED_IDS |= {"deck_id", "card_id", "deleted_id", "import_id", "policy_id", "clause_id", "suggestion_id"}
SHARED_IDS |= {"incident_id"}  # it belongs to its importer, at any site

DEVICE_ROUTES = ["api-play", "api-write-card", "api-asks", "api-sign-register", "poll"]

# Tried against a running server, in tests/sessions/live/test_sockets.py. The follower's is in test_lookout.py.
SOCKETS = ["ws/v1/play/", "ws/page/", "ws/follow/", ""]
# Answered before Django is asked. It takes a ticket, and is tried in tests/sessions/live/test_lookout.py.
TICKET_POLL = "/follow/"
