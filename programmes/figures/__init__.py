"""What a programme's workshops show when they are added up."""
