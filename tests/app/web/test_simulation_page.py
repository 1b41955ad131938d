"""A simulation's page on a phone."""

import pytest

from legendlog import simulate, write_report

_HIDDEN = "[...document.querySelectorAll('.wide, html')].map(e => e.scrollWidth - e.clientWidth)"


@pytest.mark.parametrize(
    "question",
    [{"round_robin": "weapons"}, {"why": True}, {"vary": {"limit": "50..55", "rounds": "1..6"}}],
)
def test_no_figure_is_cut_off_at_the_edge_of_the_screen(visit, tmp_path, question):
    results = simulate("duel", runs=1, seed=1, set={"preset": "brisk"}, workers=1, **question)
    write_report(results, tmp_path / "a.html", show=["win"])
    hidden = visit((tmp_path / "a.html").as_uri(), phone=True).evaluate(_HIDDEN)
    assert len(hidden) > 1 and not any(hidden)
