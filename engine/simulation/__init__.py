"""Whole campaigns played by bots, through the same rules as any table."""
