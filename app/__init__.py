"""Tabletop campaigns that can be replayed, audited and simulated. docs/api.md is the guide."""

from legendlog.api.campaign import Campaign
from legendlog.api.imports import fairness, import_into
from legendlog.api.simulation import simulate
from legendlog.api.simulation_results import Interrupted, Results
from legendlog.engine.simulation.trial import RunFailed
from legendlog.events.errors import BadInput, Damaged, LegendlogError, Refused
from legendlog.events.log import Line
from legendlog.projections.sheet import Sheet
from legendlog.projections.timeline import Beat
from legendlog.replays.audit import Audit
from legendlog.replays.sources import ReadOptions
from legendlog.replays.verification import Verification
from legendlog.report import write_report

__all__ = [
    "Audit",
    "BadInput",
    "Beat",
    "Campaign",
    "Damaged",
    "Interrupted",
    "LegendlogError",
    "Line",
    "ReadOptions",
    "Refused",
    "Results",
    "RunFailed",
    "Sheet",
    "Verification",
    "fairness",
    "import_into",
    "simulate",
    "write_report",
]
