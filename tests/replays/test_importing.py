import pytest

from legendlog import BadInput, Campaign, Refused, fairness, import_into
from legendlog.events.common import DiceRolled, RollImported, SessionOpened
from tests.replays.sources.builders import die, message, nedb, roll

EVENING = 1_711_396_800_000  # 2024-03-25 20:00 UTC
HOUR = 3_600_000
ADVANTAGE = roll(die(20, {"result": 3, "active": False}, 17), formula="2d20kh + 2", total=19)
MESSAGES = [
    message("a", ADVANTAGE, time=EVENING),
    message("talk", time=EVENING + 1, content="MARKED talk"),
    message(
        "b",
        roll(die(12, 5), formula="1d12[MARKED]"),
        time=EVENING + 5 * HOUR,
        whisper=["gm"],
        speaker={"alias": "MARKED"},
    ),
    message("c", roll(die(6, 2)), time=EVENING + 12 * HOUR),
]


@pytest.fixture
def chat(tmp_path):
    (tmp_path / "messages.db").write_text(nedb(*MESSAGES))
    return tmp_path / "messages.db"


@pytest.fixture
def path(tmp_path):
    Campaign.create(tmp_path / "c.legend", "rising").close()
    return tmp_path / "c.legend"


def logged(path, kind, gm=True):
    with Campaign.open(path, gm=gm) as campaign:
        return [line.event for line in campaign.events() if isinstance(line.event, kind)]


def test_a_roll_keeps_its_speaker_time_formula_total_and_dropped_die(path, chat):
    import_into(path, chat)
    first = logged(path, RollImported)[0]
    assert (first.who, first.when) == ("Ash", "2024-03-25T20:00:00Z")
    assert (first.formula, first.total, first.dropped) == ("2d20kh + 2", "19", (0,))
    assert logged(path, DiceRolled)[0] == DiceRolled("imported", ((20, 3), (20, 17)))


def test_a_gap_of_over_six_hours_starts_a_session(path, chat):
    assert import_into(path, chat).sessions == 2
    assert logged(path, SessionOpened) == [
        SessionOpened(title="2024-03-25"),
        SessionOpened(title="2024-03-26"),
    ]


@pytest.mark.parametrize("gm", [False, True])
def test_it_verifies_with_no_imported_die_counted_as_checked(path, chat, gm):
    import_into(path, chat)
    with Campaign.open(path, gm=gm) as campaign:
        found = campaign.verify()
        assert (found.ok, found.dice.checked) == (True, 0)
        assert [die.verified for die in campaign.audit().rolls[0].dice] == [False]


def test_a_whisper_is_secret_and_talk_is_left_out(path, chat, tmp_path):
    import_into(path, chat)
    for gm in (False, True):
        with Campaign.open(path, gm=gm) as campaign:
            campaign.export(tmp_path / f"{gm}.jsonl")
        text = (tmp_path / f"{gm}.jsonl").read_text()
        assert ("MARKED" in text, "talk" in text) == (gm, False)
        assert ("d12" in fairness(path, gm=gm).by_size) == gm
    assert fairness(chat).n == 4


def test_a_session_of_whispers_does_not_give_its_date_away(path, chat):
    chat.write_text(nedb(MESSAGES[2]))
    import_into(path, chat)
    assert logged(path, SessionOpened) == [SessionOpened()]


def test_a_later_copy_adds_only_what_is_new(path, chat):
    import_into(path, chat)
    before = path.read_bytes()
    assert (import_into(path, chat).known, path.read_bytes()) == (3, before)
    chat.write_text(nedb(*MESSAGES[1:], message("d", roll(die(8, 8)), time=EVENING + 99 * HOUR)))
    added = import_into(path, chat)
    assert (added.rolls, added.known, added.sessions) == (1, 2, 1)
    assert fairness(path, gm=True).n == 5


def test_missing_faces_survive_the_import_and_count_once(path, tmp_path):
    table = tmp_path / "noted.csv"
    table.write_text("who,d6\n" + "Ash,6\n" * 40 + "Ash,?\n" * 200)
    for _ in range(2):
        import_into(path, table)
    found = fairness(path).by_size["d6"]
    assert (found.n, found.missing, found.verdict) == (40, 200, "incomplete")


def test_a_loaded_die_from_a_list_is_kept_apart_from_a_tabletops_dice(path, chat, tmp_path):
    (tmp_path / "red.csv").write_text("d6\n" + "6\n" * 40)
    import_into(path, chat)
    import_into(path, tmp_path / "red.csv")
    origins = fairness(path).by_size["d6"].by_origin
    assert (origins["transcribed"].verdict, origins["imported"].n) == ("biased", 1)


def test_an_interrupted_import_leaves_nothing(path, tmp_path):
    def interrupt(stage, done, total):
        if stage == "Importing":
            raise KeyboardInterrupt

    (tmp_path / "long.csv").write_text("d6\n" + "1\n2\n3\n" * 500)
    for target in (path, tmp_path / "new.legend"):
        with pytest.raises(KeyboardInterrupt):
            import_into(target, tmp_path / "long.csv", game="rising", progress=interrupt)
    assert (logged(path, DiceRolled), (tmp_path / "new.legend").exists()) == ([], False)


def test_a_cut_off_source_adds_nothing(path, chat):
    chat.write_text(nedb(*MESSAGES)[:-20])
    with pytest.raises(BadInput, match="line 4 is cut off"):
        import_into(path, chat)
    assert logged(path, DiceRolled) == []


def test_history_goes_between_live_sessions_and_cannot_be_undone(path, chat):
    with Campaign.open(path) as campaign:
        campaign.play("session start")
        with pytest.raises(Refused, match="Session 1 is open"):
            import_into(path, chat)
        campaign.play("session end")
        import_into(path, chat)
        with pytest.raises(Refused, match="nothing to undo"):
            campaign.play("undo")
        for line in ("session start", "roll 2d6", "session end"):
            campaign.play(line)
        found = campaign.verify()
    assert (found.ok, found.dice.checked) == (True, 2)
