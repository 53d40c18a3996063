"""How an open page that is not a table's own, such as the console or a debrief, learns that it is out of date."""
