from tests.team import GROUP, RELAY

PLEA = {"position": "It stands.", "evidence": ["the plan"]}
RULING = {"position": "Start small.", "upholds": "A", "reasons": ["it is cheaper"], "next_step": "Build it."}


def dispute_is_scripted(team):
    team.answers("brain", {}, PLEA)
    team.answers("builder", {"disputes": "Brain"}, PLEA)
    team.answers("router", RULING)


def test_a_reports_dispute_counts_as_a_handoff_so_it_needs_a_yes_once_the_allowance_is_used(team):
    dispute_is_scripted(team)
    team.say("@router_bot plan it")
    assert team.heard() == RELAY
    done = team.posts()[4]
    assert "I disagree with Brain." in done.text
    team.press(done, 0)
    assert "Start small." in team.posts()[-1].text
    assert "brain's deliverable" in team.calls("router")[0].prompt
    assert team.store.tasks.get("T1").status == "finished"


def test_with_allowance_left_the_dispute_starts_by_itself_after_the_summary(team):
    team.configure(groups={GROUP: {"auto_advance": 2}})
    dispute_is_scripted(team)
    team.say("@router_bot plan it")
    assert team.heard()[:6] == RELAY
    assert "a dispute with Brain" in team.posts()[5].text
    assert "Start small." in team.posts()[-1].text
