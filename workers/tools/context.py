"""What every tool works with, and how it says no."""

from config.runtime.settings import Config
from protocol.failure import Cause
from protocol.team import Role
from protocol.tools import Workspace
from workers.purse import Purse
from workers.tools.tree import Blobs, Tree, View


class Context:
    def __init__(
        self, config: Config, agent: str, workspace: Workspace, blobs: Blobs, purse: Purse, tree: Tree | None
    ) -> None:
        self.config, self.agent, self.purse = config, agent, purse
        self.workspace, self.blobs, self.view = workspace, blobs, View(workspace, blobs, tree)

    @property
    def only_reads(self) -> bool:
        """As Brain does in a repository."""
        return self.view.tree is not None and self.config.agents[self.agent].role is Role.BRAIN


class ToolError(Exception):
    """Its text names the cause, and what to do instead."""


class OutOfOrder(ToolError):
    """Only an operator can mend it. Their notice lacks what the service `said`, which may quote a member."""

    def __init__(self, what: str, said: str, fix: str) -> None:
        super().__init__(f"{what} ({said}). {fix}" if said else f"{what}. {fix}")
        self.notice = f"{what}. {fix}"


class Snag(Exception):
    """Trouble with a repository, which no agent can work around. The group is told."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, detail
