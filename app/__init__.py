"""Tabletop campaigns that can be replayed, audited and simulated."""
