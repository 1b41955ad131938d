"""How each event of Rising Legends changes the state."""

from legendlog.events import rising as events
from legendlog.events.rising import ATTRIBUTES, Attribute
from legendlog.projections.projector import Handlers
from legendlog.projections.rising.state import Character, Obstacle, State

FOLDS: Handlers[State] = Handlers()


@FOLDS.add
def world_chosen(state: State, event: events.WorldChosen) -> None:
    state.world = event.world


@FOLDS.add
def character_created(state: State, event: events.CharacterCreated) -> None:
    scores: dict[Attribute, int] = {
        "savvy": event.savvy,
        "athletics": event.athletics,
        "weird": event.weird,
    }
    items = {item.name: item for item in event.supplies}
    state.characters[event.who] = Character(
        event.who, scores, dict(scores), list(event.keywords), items
    )


@FOLDS.add
def keyword_learned(state: State, event: events.KeywordLearned) -> None:
    character = state.characters[event.who]
    character.keywords.append(event.keyword)
    character.keywords_due -= 1


@FOLDS.add
def item_gained(state: State, event: events.ItemGained) -> None:
    state.characters[event.who].items[event.item.name] = event.item


@FOLDS.add
def item_lost(state: State, event: events.ItemLost) -> None:
    del state.characters[event.who].items[event.name]


@FOLDS.add
def adventure_begun(state: State, event: events.AdventureBegun) -> None:
    state.adventure = event.title


@FOLDS.add
def adventure_ended(state: State, event: events.AdventureEnded) -> None:
    state.adventure = None
    state.adventures += 1


@FOLDS.add
def fame_gained(state: State, event: events.FameGained) -> None:
    character = state.characters[event.who]
    character.fame = event.fame
    character.rewards_due += event.rewards
    character.keywords_due += event.keywords


@FOLDS.add
def reward_given(state: State, event: events.RewardGiven) -> None:
    character = state.characters[event.who]
    character.rewards.append(event.reward)
    character.rewards_due -= 1
    if event.attribute:
        character.scores[event.attribute] += event.by
        character.maximum[event.attribute] += event.by


@FOLDS.add
def legend_risen(state: State, event: events.LegendRisen) -> None:
    state.characters[event.who].status = "legend"


@FOLDS.add
def obstacle_appeared(state: State, event: events.ObstacleAppeared) -> None:
    state.obstacles[event.who] = Obstacle(
        event.who, event.kind, event.danger, event.danger, event.harms, event.proof_against
    )


@FOLDS.add
def danger_lowered(state: State, event: events.DangerLowered) -> None:
    state.obstacles[event.who].danger = event.danger


@FOLDS.add
def obstacle_ended(state: State, event: events.ObstacleEnded) -> None:
    del state.obstacles[event.who]
    if not state.obstacles:
        state.acted, state.named = [], None


@FOLDS.add
def turn_taken(state: State, event: events.TurnTaken) -> None:
    if event.opens_round:
        state.acted = []
    state.acted.append(event.who)
    state.named = None


@FOLDS.add
def next_named(state: State, event: events.NextNamed) -> None:
    state.named = event.who


@FOLDS.add
def harmed(state: State, event: events.Harmed) -> None:
    state.characters[event.who].scores[event.attribute] = event.score


@FOLDS.add
def taken_out(state: State, event: events.TakenOut) -> None:
    character = state.characters[event.who]
    character.status, character.fallen = "taken out", event.attribute


@FOLDS.add
def victim_held(state: State, event: events.VictimHeld) -> None:
    state.obstacles[event.who].holds += (event.victim,)


@FOLDS.add
def fate_due(state: State, event: events.FateDue) -> None:
    state.characters[event.who].status = "fate due"


@FOLDS.add
def fate_met(state: State, event: events.FateMet) -> None:
    character = state.characters[event.who]
    character.status, character.trauma = event.status, event.trauma
    if event.fate == "scarred":
        character.scars.append(f"Scar {len(character.scars) + 1}")


@FOLDS.add
def crippled(state: State, event: events.Crippled) -> None:
    character = state.characters[event.who]
    character.maximum[event.attribute] = event.maximum
    character.scores[event.attribute] = event.score
    character.status = "standing"


@FOLDS.add
def debt_set(state: State, event: events.DebtSet) -> None:
    character = state.characters[event.who]
    character.debts.append(event.condition)
    character.status = "standing"


@FOLDS.add
def debt_broken(state: State, event: events.DebtBroken) -> None:
    state.characters[event.who].status = "dead"


@FOLDS.add
def trauma_eased(state: State, event: events.TraumaEased) -> None:
    state.characters[event.who].trauma = event.sessions


@FOLDS.add
def healed(state: State, event: events.Healed) -> None:
    state.characters[event.who].scores[event.attribute] = event.score


@FOLDS.add
def figure_corrected(state: State, event: events.FigureCorrected) -> None:
    if event.figure == "danger":
        obstacle = state.obstacles[event.who]
        obstacle.danger = event.value
        obstacle.full_danger = max(obstacle.full_danger, event.value)
        return
    character = state.characters[event.who]
    for attribute in ATTRIBUTES:
        if event.figure.endswith(attribute):
            figures = character.scores if event.figure == attribute else character.maximum
            figures[attribute] = event.value
            return
    setattr(character, event.figure.replace(" ", "_"), event.value)


@FOLDS.add
def status_corrected(state: State, event: events.StatusCorrected) -> None:
    state.characters[event.who].status = event.status


@FOLDS.add
def listing_corrected(state: State, event: events.ListingCorrected) -> None:
    setattr(state.characters[event.who], f"{event.listing}s", list(event.entries))
