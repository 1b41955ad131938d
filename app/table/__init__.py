"""Seats, menus, forms, proposals and witnesses, for any front end. docs/api.md has an example."""

from legendlog.table.free_forms import NewcomerForms, ProposalForms, RefereeForms
from legendlog.table.menus import menu
from legendlog.table.proposals import Proposals
from legendlog.table.records import Field, Filled, Group, Move, Preview
from legendlog.table.seats import Seat
from legendlog.table.witnesses import Phone, Witnesses

__all__ = [
    "Field",
    "Filled",
    "Group",
    "Move",
    "NewcomerForms",
    "Phone",
    "Preview",
    "ProposalForms",
    "Proposals",
    "RefereeForms",
    "Seat",
    "Witnesses",
    "menu",
]
