"""Making a programme, and the workshops that belong to it."""
