"""The @names in a message."""

import re
from typing import NamedTuple

from protocol.grammar.text import EDGE, LETTER, UNSPACED, any_of, fold, likeness
from protocol.team import Agent, Team

# After a letter it is an e-mail address or a command's bot, and after a slash part of a path.
_FREE_STANDING = re.compile(rf"(?<!{LETTER})(?<!/)|(?<=pass_to)")
_NOT_A_DOMAIN = r"(?!\.[a-z])"
_NOT_A_PACKAGE = r"(?![-/][a-z0-9])"  # @builder/cli, @brain-trust
_NOT_A_POSSESSIVE = r"(?!['’]s\b)"  # speaks of the agent, not to it
_STRANGER = rf"(?!\d){LETTER}++(?:-{LETTER}++)*+|{UNSPACED}++"


class Mention(NamedTuple):
    start: int
    end: int
    name: str
    agent: Agent | None  # None for other people
    is_username: bool


def mentions_in(plain: str, team: Team) -> list[Mention]:
    agents = {fold(name): agent for agent in reversed(team.agents) for name in agent.names}
    usernames = {fold(agent.username) for agent in team.agents if agent.username}
    username = rf"{any_of(usernames)}{EDGE}|" if usernames else ""
    name = rf"(?:{any_of(agents)}{EDGE}|{_STRANGER}){_NOT_A_PACKAGE}{_NOT_A_POSSESSIVE}"
    found: list[Mention] = []
    for match in re.finditer(rf"@({username}{name}){_NOT_A_DOMAIN}", plain):
        if _FREE_STANDING.match(plain, match.start()) or (found and found[-1].end == match.start()):
            found.append(Mention(*match.span(), match[1], agents.get(match[1]), match[1] in usernames))
    return found


def nearest_worker(name: str, team: Team) -> tuple[Agent, float]:
    """With its likeness. Brain, when none is like it at all."""
    workers = (team.brain, *team.workers)
    scores = ((agent, likeness(name, fold(known))) for agent in workers for known in agent.names)
    return max(scores, key=lambda score: score[1])
