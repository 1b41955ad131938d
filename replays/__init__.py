"""Looking back: audit, verification, fairness, export and import."""
