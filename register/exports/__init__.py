"""The register as spreadsheets, and as certificates."""
