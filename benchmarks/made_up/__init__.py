"""Data to measure on. Django must be set up before these modules are imported."""
