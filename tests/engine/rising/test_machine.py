from tests.machine import machine

OPENING = ["party from nobodies", "adventure Trial", "obstacle wreckers"]


def in_range(state):
    for who in state.characters.values():
        assert all(0 <= who.scores[a] <= who.maximum[a] for a in who.scores)
        assert min(who.maximum.values()) >= 1
    assert all(1 <= obstacle.danger <= 10 for obstacle in state.obstacles.values())


TestDefaultRules = machine("rising", OPENING, check=in_range)
TestOtherSettings = machine(
    "rising",
    OPENING,
    {"keywords": "literal", "danger": "both", "least_progress": 1, "wake_at": 1, "trauma": "all"},
    in_range,
    examples=3,
)
