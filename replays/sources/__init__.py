"""Rolls read from other tools' files: Foundry, Roll20, tables and plain lists of throws."""

from legendlog.replays.sources.history import Die, History, Missing, Roll, Skipped, Summary
from legendlog.replays.sources.recognise import read
from legendlog.replays.sources.source import Options, Progress

__all__ = ["Die", "History", "Missing", "Options", "Progress", "Roll", "Skipped", "Summary", "read"]
