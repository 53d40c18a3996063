"""A programme for a donor or an auditor."""
