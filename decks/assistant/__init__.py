"""Work with a chat assistant that the organisation already uses. Nothing here calls one: a person copies and pastes."""
