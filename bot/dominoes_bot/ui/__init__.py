"""What screens are made of, with nothing of Discord or of any one game."""
