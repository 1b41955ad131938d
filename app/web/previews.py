"""Menus and previews. They follow the log for themselves, so that play never waits for them."""

from collections.abc import Mapping

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Order
from legendlog.table import Filled, NewcomerForms, Preview, ProposalForms, RefereeForms, Seat, menu
from legendlog.table.forms import Forms
from legendlog.table.free_forms import FreeForms
from legendlog.table.records import Group
from legendlog.web.links import Holder


class Previews:
    """Only one thread may use it."""

    def __init__(self, views: Mapping[bool, Campaign]) -> None:
        self._views = views
        views[False].writer = views[True].writer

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
