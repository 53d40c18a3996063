"""An organisation's policies: reading one into numbered clauses, correcting them, and the cards that cite them."""
