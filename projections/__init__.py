"""What is true now: folds from events to sheets, scenes and timelines."""
