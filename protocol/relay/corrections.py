"""What members send to the agent at work enters its next model turn."""

from protocol.attachments import Received
from protocol.core.asking import Effort
from protocol.core.questions import cancels
from protocol.core.receiving import receive
from protocol.core.steps import Listen, News, Procedure
from protocol.failure import Failure
from protocol.relay.case import Case


def listen(case: Case, agent: str, name: str, effort: Effort) -> Procedure[News | None]:
    """The letters that it does not take stay in the effort, and wait for the summary."""
    mail = yield from Listen(name)
    effort.letters += mail.letters
    deadline, taken, received = case.deadline + effort.waited, [], Received()
    if cancels(effort.letters) or mail.at >= deadline:
        return None
    for n, letter in enumerate([each for each in effort.letters if each.corrects(agent)]):
        files = yield from receive(
            f"{name}/files/{n}", case.task, letter, effort.workspace, deadline=deadline
        )
        if isinstance(files, Failure):
            break
        effort.letters = tuple(each for each in effort.letters if each is not letter)
        effort.workspace, received = effort.workspace | files.workspace, received + files
        if letter.text or letter.forward or files.documents:
            taken.append(letter)
    return News(len(effort.exchanges), tuple(taken), received) if taken else None
