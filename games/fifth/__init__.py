"""A 5E compatible game: fights, and what carries from one to the next."""
