"""Are these dice fair, and who has been lucky? Pure functions from thrown dice to a report."""

from legendlog.replays.fairness.assess import Thrown, Unrecorded, assess
from legendlog.replays.fairness.campaign import assess_campaign
from legendlog.replays.fairness.luck import Outcome
from legendlog.replays.fairness.report import Finding, Luck, Report, Verdict
from legendlog.replays.fairness.words import explain, explain_luck, headline, sentences

__all__ = [
    "Finding",
    "Luck",
    "Outcome",
    "Report",
    "Thrown",
    "Unrecorded",
    "Verdict",
    "assess",
    "assess_campaign",
    "explain",
    "explain_luck",
    "headline",
    "sentences",
]
