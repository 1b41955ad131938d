"""What overcomes a foe: its limits, and the statuses that count toward them."""

from typing import Annotated

from legendlog.games.mist.fields import Foe, Held, Toward, require
from legendlog.games.mist.state import Feature, Holder, State, Table, game
from legendlog.games.mist.terms import Limit
from legendlog.games.mist.threats import end_threats_of
from legendlog.kit import Command, Event, Library, Part, Refused, pick, same


@game.event(
    "mist.limit_reached", "{who} is overcome: {status}-{tier} reaches the limit.", tone="fate"
)
class LimitReached(Event):
    who: str
    status: Part
    tier: int


@game.event(
    "mist.limit_missed",
    "{status} counts toward none of {who}'s limits. If it should: {who} counts {status} toward "
    "LIMIT",
    tone="note",
)
class LimitMissed(Event):
    who: str
    status: Part


@game.event("mist.limit_added", "{who} has the limit {limit}.", part="name")
class LimitAdded(Event):
    who: str
    limit: Annotated[Limit, Library()]

    @property
    def name(self) -> str | None:
        return self.limit.status

    def apply(self, state: State) -> None:
        state.stage[self.who].limits += (self.limit,)

    def stays_hidden(self) -> bool:
        return True


@game.event("mist.status_assigned", "{who}'s {status} counts toward the limit {limit}.")
class StatusAssigned(Event):
    who: str
    status: Part
    limit: Part

    def apply(self, state: State) -> None:
        """It fits only a view that has both, and so is as secret as either."""
        foe = state.stage[self.who]
        (foe.tags[self.status].limit,) = {self.limit} & {limit.status for limit in foe.limits}


def refuse_if_immune(holder: Holder, status: str) -> None:
    if isinstance(holder, Feature) and (immune := same(status, holder.immune)):
        raise Refused(f"{holder.name} is immune to {immune}.")


def limit_named(state: State, holder: Holder, typed: str) -> str:
    require(state, "challenges", "statuses that are assigned to limits")
    if not isinstance(holder, Feature):
        raise Refused(f"{holder.name} has no named limits. Say whose status it is: on NAME")
    names = [limit.status for limit in holder.limits if limit.status]
    refuse_if_immune(holder, found := pick(typed, [*names, *holder.immune], "limit", holder.name))
    return found


def tell_if_overcome(table: Table, holder: Holder) -> None:
    """For one who was not. A foe's Threats end with it."""
    if status := table.state.overcome_by(holder):
        table.report(LimitReached, holder.name, status.name, status.tier)
        end_threats_of(table, holder.name)


@game.command(
    "mist.assign",
    "{who} counts {status} toward|towards {limit}",
    examples=("wolf counts wounded toward hurt",),
    title="Count a status toward a limit",
    rank="rare",
)
class Assign(Command):
    """Full rules: count a foe's status toward one of its limits, stacked with the others there."""

    who: Foe
    status: Held
    limit: Toward

    def run(self, table: Table) -> None:
        state, foe = table.state, table.state.stage[self.who]
        limit, was_overcome = limit_named(state, foe, self.limit), state.overcome_by(foe)
        if not foe.tags[self.status].boxes:
            raise Refused(f"“{self.status}” is a tag, and only a status counts toward a limit.")
        table.record(StatusAssigned(self.who, self.status, limit))
        if not was_overcome:
            tell_if_overcome(table, foe)
