from tests.team import RELAY


def test_a_request_runs_through_brain_and_builder(team):
    team.say("@router_bot write the launch plan")
    assert team.heard() == RELAY
