"""From an incident log to cards. An incident's own words are stored only in `Incident`, and not for long."""
