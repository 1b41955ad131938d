"""What the replay page needs to draw the party's chances."""

from legendlog.api.chances import Chances, Curve, words
from legendlog.api.plain import to_json


def _curve(curve: Curve) -> dict[str, object]:
    turns = {swing.seq: words.moved(swing) for swing in curve.turning_points}
    points = [
        {
            "seq": point.seq,
            "mean": point.mean,
            "words": words.point(point).capitalize(),
            "decided": point.decided,
            "turn": turns.get(point.seq),
        }
        for point in words.shown(curve.points)
    ]
    return {"name": curve.name, "result": curve.result, "answer": curve.answer, "points": points}


def drawn(found: Chances) -> str:
    told = [*words.fitted(found), words.method(found), *found.assumptions] if found.troubles else []
    method = " ".join(told)
    return to_json({"troubles": [*map(_curve, found.troubles)], "method": method})
