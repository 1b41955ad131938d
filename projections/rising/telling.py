"""The events of Rising Legends, in words."""

from legendlog.events import rising as events
from legendlog.events.base import Event
from legendlog.projections.projector import Told
from legendlog.projections.rising.sheets import effect
from legendlog.projections.wording import added, count, listed, sentence

_FATES = {
    "scarred": "is scarred, and otherwise whole",
    "traumatized": "is traumatized: 3 is added to their rolls, this session and the next two",
    "crippled": "is crippled",
    "in debt": "should have died, and lives in debt to Death",
    "spiritless": "is spiritless, and leaves the road for good",
    "dead": "is dead",
}
_ENDINGS = {
    "overcome": Told("{} is overcome.", "good"),
    "fled": Told("The party flees from {}.", "bad"),
    "victorious": Told("Everyone is down, and {} has won.", "fate"),
    "gone": Told("{} is gone."),
}


def purpose(test: events.Tested) -> str:
    match test.aim:
        case "overcome":
            return f"to overcome {test.against}"
        case "resist":
            return f"to resist {test.against}"
    return f"to {test.against}" if test.against else ""


def _tested(test: events.Tested) -> Told:
    using = f"using {listed(test.keywords)}" if test.keywords else ""
    aim = " ".join(filter(None, (f"{test.who} rolls {test.attribute}", purpose(test), using)))
    dropped = f" (dropping {max(test.faces)})" if len(test.faces) > 1 else ""
    roll = f"{min(test.faces)}{dropped}{added(test.additions)} against {test.score}"
    if test.outcome == "failure":
        return Told(f"{aim}: {roll}, a failure.", "bad")
    style = " with style" if test.outcome == "style" else ""
    return Told(f"{aim}: {roll}, a success{style} by {test.margin}.", "good")


def _danger(event: Event) -> Told | None:
    match event:
        case events.Tested():
            return _tested(event)
        case events.ObstacleAppeared(who, kind, danger):
            return Told(f"{who} bars the way: {kind}, danger {danger}.", "bad")
        case events.DangerLowered(who, danger):
            return Told(f"{who} is at danger {danger}.", "plain" if danger else "quiet")
        case events.ObstacleEnded(who, how):
            return Told(_ENDINGS[how].text.format(who), _ENDINGS[how].tone)
        case events.TurnTaken(who, opens_round):
            return Told(f"{who} {'opens a round' if opens_round else 'takes a turn'}.", "quiet")
        case events.NextNamed(who):
            return Told(f"{who} is to go next.")
        case events.PlanFailed(who, obstacle, reason):
            why = f": {reason}" if reason else ""
            return Told(sentence(f"{who}'s plan cannot work against {obstacle}{why}"), "bad")
        case events.HarmRolled():
            total = f"{event.face}{added(event.additions)} = {event.damage}"
            return Told(f"{event.who} harms {event.victim}: {total} damage.", "bad")
        case events.Harmed(who, attribute, damage, score):
            return Told(f"{who}'s {attribute} falls by {damage}, to {score}.", "bad")
        case events.TakenOut(who, attribute):
            lies = "held fast by something strange" if attribute == "weird" else "senseless"
            return Told(f"{who} is taken out, and lies {lies}.", "fate")
        case events.VictimHeld(who, victim):
            return Told(f"{victim} stays down while {who} is there.", "quiet")
    return None


def _aftermath(event: Event) -> Told | None:
    match event:
        case events.FateDue(who):
            return Told(f"{who}'s fate is to be rolled.", "quiet")
        case events.FateRolled(who, face, extra):
            return Told(f"{who} rolls for their fate: {face}{f' + {extra} trauma' * bool(extra)}.")
        case events.FateMet(who, fate):
            return Told(f"{who} {_FATES[fate]}.", "fate")
        case events.Crippled(who, attribute, maximum):
            return Told(f"{who}'s {attribute} will never again pass {maximum}.", "bad")
        case events.DebtSet(who, condition):
            return Told(sentence(f"Death's condition for {who}: {condition}"), "fate")
        case events.DebtBroken(who):
            return Told(f"{who} breaks faith with Death, and dies.", "fate")
        case events.TraumaEased(who, 0):
            return Told(f"{who} is over the trauma.", "good")
        case events.TraumaEased(who, sessions):
            return Told(f"{who}'s trauma lasts {count(sessions, 'more session')}.")
        case events.Rested(days):
            return Told(f"{count(days, 'day')} of rest.")
        case events.Healed(who, attribute, amount, score, by):
            return Told(f"{who} regains {amount} {attribute} by {by}, and is at {score}.", "good")
        case events.FigureCorrected(who, figure, value):
            return Told(f"{who}: {figure} is set to {value}.", "correction")
        case events.StatusCorrected(who, status):
            return Told(f"{who} is set to {status}.", "correction")
        case events.ListingCorrected(who, listing, entries):
            return Told(f"{who}'s {listing}s are set to {listed(entries) or 'none'}.", "correction")
    return None


def _career(event: Event) -> Told | None:
    match event:
        case events.WorldChosen(world):
            return Told(f"The world is {world.name}. {world.about}".strip())
        case events.CharacterCreated():
            scores = f"savvy {event.savvy}, athletics {event.athletics}, weird {event.weird}"
            carrying = f", carrying {listed(i.name for i in event.supplies)}" * bool(event.supplies)
            return Told(f"{event.who} joins: {listed(event.keywords)}; {scores}{carrying}.", "good")
        case events.KeywordRolled(who, face, choices, keyword):
            return Told(f"{who} rolls for a keyword: {face} on a d{choices} is {keyword}.")
        case events.KeywordLearned(who, keyword):
            return Told(f"{who} gains the keyword {keyword}.", "good")
        case events.ItemGained(who, item):
            about = ", ".join(filter(None, (item.kind, effect(item))))
            return Told(f"{who} gains {item.name} ({about}).", "good")
        case events.ItemLost(who, name):
            return Told(f"{who} no longer has {name}.")
        case events.AdventureBegun(title):
            return Told(sentence(f"Adventure: {title}"), "heading")
        case events.AdventureEnded(finished):
            if finished:
                return Told("The adventure is finished.", "good")
            return Told("The adventure ends in failure.", "bad")
        case events.FameGained(who, 0):
            return Told(f"{who} gains no fame.", "quiet")
        case events.FameGained(who, amount, fame, rewards):
            earned = f", and earns {count(rewards, 'reward')}" if rewards else ""
            return Told(f"{who} gains {amount} fame, reaching {fame}{earned}.", "good")
        case events.RewardGiven(who, reward, attribute, by):
            raised = f" ({attribute} +{by})" if attribute else ""
            return Told(sentence(f"{who} is rewarded with {reward}{raised}"), "good")
        case events.LegendRisen(who):
            return Told(f"{who} becomes a Legend, and passes out of the world.", "fate")
    return None


def tell(event: Event) -> Told:
    return _danger(event) or _aftermath(event) or _career(event) or Told(event.wire)
