"""`first.lua` guesses what the engine will read. A key that is renamed must not cost its guess in silence."""

import redis

from tests.team import RELAY


def test_the_events_of_a_relay_come_with_what_they_read(rig, monkeypatch):
    asked, ask = [], redis.Redis.execute_command

    def noting(client, *command, **options):
        asked.append(command[:2])
        return ask(client, *command, **options)

    def step():
        with monkeypatch.context() as patch:
            patch.setattr(redis.Redis, "execute_command", noting)
            return rig.engine.step()

    rig.say("@router_bot write the launch plan")
    while step() or rig.work():
        pass
    assert rig.heard() == RELAY
    assert len([command for command in asked if command[0] != "INFO"]) <= 4, asked
