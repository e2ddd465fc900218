"""A task in a repository is a commit, and the changes to it that the workspace holds."""

from enum import StrEnum

from protocol.record import Fixed, Free, Record


class Visit(StrEnum):
    """The calls that a worker answers from its clone. A model is offered only the first."""

    OPEN = "open_repository"
    CHECK = "repository.check"
    PROPOSE = "repository.propose"
    PUBLISH = "repository.publish"


class Base(Record):
    """What a task's changes lie on."""

    repository: Fixed  # its name in the config
    trunk: Fixed  # the base branch
    root: Fixed  # the last commit of that branch that the task has; only such a one is set up
    commit: Fixed  # the root, or the last one on the task's own branch
    branch: Fixed  # the task's own
    link: Fixed = ""  # of its pull request
    check: Fixed = ""  # the repository's command
    has_setup: bool = False  # its command stays out, as it may hold a password
    has_forge: bool = False
    conventions: Free = ""
    conflicts: tuple[Free, ...] = ()  # the files that bringing the changes here has left with conflicts

    @property
    def is_published(self) -> bool:
        return self.commit != self.root


class Change(Record):
    path: Free
    added: int | None  # lines; None in a binary file
    removed: int | None
    is_ci: bool = False


class Drift(Record):
    """How the base branch has moved since the task's root."""

    commits: int = 0
    conflicts: tuple[Free, ...] = ()


class Proposal(Record):
    """One commit, which any worker can make again from the workspace and these words."""

    commit: Fixed
    at: int
    title: Free
    description: Free
    changes: tuple[Change, ...]
    drift: Drift


def diff_name(task: str) -> str:
    return f"{task}.diff"
