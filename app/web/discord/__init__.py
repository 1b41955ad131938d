"""Posting a campaign's receipts, recaps and open rolls to a Discord channel."""

from legendlog.web.discord.poster import Poster, Status

__all__ = ["Poster", "Status"]
