"""A file or pasted text as numbered clauses. It needs no database."""
