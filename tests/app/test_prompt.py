import threading

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from legendlog import Campaign
from legendlog.terminal.prompt import Prompt, recalled
from legendlog.terminal.stepper import frame, step_through
from tests import logs

RIGHT, END_OF_INPUT = "\x1b[C", "\x04"


def typing(keys, work):
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text(keys)
        work(pipe)


def test_the_prompt_goes_on_after_a_refusal(tmp_path, capsys):
    campaign = logs.played(tmp_path / "a.legend", "party from nobodies")
    typing("ash rolls savvy\rhelp rest\rnote still here\rquit\r", lambda _: Prompt(campaign).run())
    out = capsys.readouterr().out
    assert "No session is open" in out and "party rests 3 days" in out and "still here" in out


def test_history_comes_from_the_log_without_its_secrets(tmp_path):
    campaign = logs.played(tmp_path / "a.legend", "note again\nsecret note hidden")
    assert recalled(campaign)[-1] == "note again"
    assert recalled(Campaign.open(tmp_path / "a.legend", gm=True))[-1] == "secret note hidden"


def test_an_open_prompt_shows_what_others_log(tmp_path, monkeypatch):
    campaign, shown = logs.played(tmp_path / "a.legend", "note first"), []

    def wait_at_the_prompt(pipe):
        def show(*things):
            shown.extend(map(str, things))
            if "from elsewhere" in shown[-1]:
                pipe.send_text(END_OF_INPUT)

        def write_elsewhere():
            with Campaign.open(tmp_path / "a.legend") as other:
                other.play("note from elsewhere")

        monkeypatch.setattr("legendlog.terminal.prompt.show", show)
        prompt, give_up = Prompt(campaign), threading.Timer(20, pipe.send_text, [END_OF_INPUT])
        threading.Timer(0.2, write_elsewhere).start()
        give_up.start()
        prompt.run()
        give_up.cancel()

    typing("", wait_at_the_prompt)
    assert "from elsewhere" in shown[-1]


def test_a_step_shows_the_story_so_far_and_the_sheet_of_that_moment(tmp_path):
    campaign = logs.played(tmp_path / "a.legend")
    steps = [(beat, sheets) for beat, sheets, _ in campaign.reader.timeline()]
    harm = next(n for n, (beat, _) in enumerate(steps) if "harms Ash" in str(beat))
    assert "harms Ash" in frame(steps, harm).value and "The end" not in frame(steps, harm).value
    assert (
        "harms Ash" not in frame(steps, harm - 3).value and "12/12" in frame(steps, harm - 3).value
    )
    typing(RIGHT * 4 + "bq", lambda _: step_through(campaign, None))


def test_a_reveal_shows_its_words_and_asks_first(tmp_path, capsys):
    campaign = logs.played(tmp_path / "a.legend", "secret npc Orm: a monk")
    typing("reveal orm\rnquit\r", lambda _: Prompt(campaign).run())
    assert "A new person, Orm: a monk." in capsys.readouterr().out and not campaign.sheets()
    typing("reveal orm\ryquit\r", lambda _: Prompt(campaign).run())
    assert [sheet.name for sheet in campaign.sheets()] == ["Orm"]


def test_the_prompt_says_how_deadly_a_fight_is_and_logs_nothing(tmp_path, capsys):
    with Campaign.create(tmp_path / "a.legend", "fifth", gm=True) as campaign:
        campaign.play("character Pip hp 90, ac 30, level 9, maul +20 9d6 bludgeoning")
        head = campaign.head
        typing("how deadly is this? with 2 rats\rquit\r", lambda _: Prompt(campaign).run())
        assert campaign.head == head
    out = capsys.readouterr().out
    assert "the party wins" in out and "Rat × 2" in out
