"""Menus and previews. They read the log for themselves, so that play never waits for them."""

from functools import cached_property

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Order
from legendlog.events.log import Location
from legendlog.table import Filled, NewcomerForms, Preview, ProposalForms, RefereeForms, Seat, menu
from legendlog.table.forms import Forms
from legendlog.table.free_forms import FreeForms
from legendlog.table.records import Group
from legendlog.web.links import Holder
from legendlog.web.reports import open_views


class Previews:
    """Only one thread may use it."""

    def __init__(self, location: Location) -> None:
        self._location = location

    @cached_property
    def _views(self) -> dict[bool, Campaign]:
        views = open_views(self._location)
        views[False].writer = views[True].writer
        return views

    def catch_up(self) -> None:
        self._views[True].projection()

    def close(self) -> None:
        if "_views" in vars(self):
            self._views[False].close()

    def _free_forms(self, holder: Holder) -> FreeForms:
        if holder.gm:
            return RefereeForms(self._views[True])
        return (ProposalForms if holder.seat else NewcomerForms)(self._views[False])

    def menu(self, holder: Holder, topic: str) -> list[Group]:
        return menu(self._free_forms(holder), topic, holder.seat)

    def preview(self, holder: Holder, given: Filled | str | Order, proposing: bool) -> Preview:
        """An order is one that the referee has agreed to."""
        forms: Forms
        if holder.seat and not proposing:
            forms = Seat(self._views[False], holder.seat, isinstance(given, Order))
        else:
            forms = self._free_forms(holder)
        if isinstance(given, Filled):
            return forms.form(given.wire, given.fields)
        return forms.preview(given)
