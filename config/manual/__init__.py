"""The pages of `docs/`, served by the product itself, since a room may have no internet."""
