"""What a task asks of its repository: to open it, check it, and propose and publish a commit.

Each may be tried again after a kill, on any machine, and then has the same effect as once.
"""

import asyncio
import os
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from secrets import token_hex

from config.runtime import policy
from config.runtime.prompting import opened
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from protocol.failure import Cause, Failure
from protocol.orders import Order, RunTool
from protocol.repositories import Base, Proposal, Visit, diff_name
from protocol.tools import Mode, Ran, ToolResult
from store.errors import StorageFull
from workers.repositories import commits
from workers.repositories.clone import Clone
from workers.repositories.forges import Forge, Pull
from workers.repositories.git import Git
from workers.repositories.setup import set_up
from workers.tools import sandbox_problem
from workers.tools.context import Snag, ToolError
from workers.tools.parts import shortened
from workers.tools.shell import run_in
from workers.tools.tree import Blobs, Tree, View

LARGEST_DIFF = 10_000_000  # bytes
_CONVENTIONS = 10_000  # characters of AGENTS.md that a prompt has
_OUTPUT = 9000
_MOST_FAILURES = 200
_FAILURE = re.compile(r"(?i)\b(?:fail(?:ed|ure)?|error|panicked|not ok)\b|[✗✘✕×●]")
_TALLY = re.compile(r"(?i)\b\d+ (?:fail|error|pass|problem)|\b(?:fail(?:ed|ures)|errors)[=:] ?\d")
_CHANCE = re.compile(r"0x[0-9a-f]+|\d+\.\d+|\d+ ?(?:m?s\b|%)|(?<=[:(,])\d+|\x1b\[[\d;]*m")  # times and places


async def answer(
    config: Config, order: Order, work: RunTool, blobs: Blobs, use: Callable[[Tree], Awaitable[ToolResult]]
) -> ToolResult | Failure:
    """A visit, or else an agent's own tool, which `use` runs on the task's commit."""
    arguments = work.call.arguments or {}
    name = work.base.repository if work.base else str(arguments.get("name")).lower()
    allowed = policy.repositories(config, order.chat)
    try:
        if name not in allowed and work.call.effect and not work.base:  # a model's choice
            return ToolResult(text=f"Give the name of one of these: {', '.join(allowed)}.", failed=True)
        if name not in allowed:
            raise Snag(Cause.REPOSITORY_CLOSED, name)
        visitor = _Visitor(config, name, order.task or "", work, blobs)
        match work.call.name:
            case Visit.OPEN if work.call.opens_repository:
                return await asyncio.to_thread(visitor.open)
            case Visit.CHECK:
                return await visitor.check()
            case Visit.PROPOSE:
                return await asyncio.to_thread(
                    visitor.propose, str(arguments["title"]), str(arguments["description"])
                )
            case Visit.PUBLISH:
                return await asyncio.to_thread(visitor.publish, Proposal.model_validate(arguments))
        return await use(await asyncio.to_thread(visitor.tree, visitor.base))
    except Snag as snag:
        return Failure(
            cause=snag.cause, detail=shortened(" ".join(scrub(config, snag.detail).split()), 300, "")
        )
    except (OSError, StorageFull, ToolError) as error:
        return Failure(cause=Cause.REPOSITORY, detail=str(error)[:300])


class _Visitor:
    def __init__(self, config: Config, name: str, task: str, work: RunTool, blobs: Blobs) -> None:
        self._config, self._name, self._task, self._work, self._blobs = config, name, task, work, blobs
        self._settings = config.repositories[name]
        self._clone = Clone(self._settings, config.data_dir)
        self._forge = Forge(self._settings) if self._settings.forge else None

    @property
    def base(self) -> Base:
        assert self._work.base
        return self._work.base

    def tree(self, base: Base) -> Tree:
        tree = self._clone.tree(base.commit, base.branch if base.is_published else base.trunk)
        return replace(tree, set_up=partial(set_up, self._clone, base, self._config.sandbox))

    def open(self) -> ToolResult:
        """At the newest commit. Changes that the task has made to an older one come along."""
        before, workspace = self._work.base, self._work.workspace
        base = self._newest(before)
        if before and before.commit != base.commit and any(blob.mode for blob in workspace.values()):
            changes = self._view().changes()
            with self._clone.scratch() as git:
                moved, conflicts = commits.moved(git, changes, self._blobs, before.commit, base.commit)
            workspace = {path: blob for path, blob in workspace.items() if path not in changes} | moved
            base = base.but(conflicts=conflicts)
        base = base.but(conventions=self._conventions(self.tree(base)))
        return ToolResult(
            text=f"{self._name} is open." if before else opened(base),
            workspace=None if workspace == self._work.workspace else workspace,
            base=base,
        )

    async def check(self) -> ToolResult:
        """With no `check`, it only makes sure of `setup`. With no sandbox, nothing runs."""
        settings = self._settings
        problem = await asyncio.to_thread(sandbox_problem, self._config)
        if problem or not (settings.check or settings.setup):
            return ToolResult(text="")
        view = await asyncio.to_thread(self._view)
        caps = self._config.sandbox.model_copy(update={"timeout": settings.timeout})
        ending, _ = await run_in(view, caps, settings.check or "true")
        if not settings.check:
            return ToolResult(text="")
        output = scrub(self._config, ending.output.rstrip())
        return ToolResult(
            text=f"{shortened(output, _OUTPUT, '')}\n{ending.line}".lstrip(),
            failed=ending.exit != 0,
            ran=Ran(command=settings.check, exit=ending.exit),
            failures=_failures(output) if ending.exit else (),
        )

    def propose(self, title: str, description: str) -> ToolResult:
        """Its workspace has the diff too, and is not the task's next one."""
        base, at = self.base, int(time.time())
        trunk = self._fetched(base)[base.trunk]
        with self._clone.scratch() as git:
            commit = self._commit(git, title, at)
            lacks_pull = self._forge is not None and base.is_published and not base.link
            if commit == base.commit and not lacks_pull:
                raise Snag(Cause.NO_CHANGES)
            since = base.root if lacks_pull else base.commit
            diff, drift = commits.diff(git, since, commit), commits.drift(git, commit, trunk)
            if conflicts := commits.still_marked(diff) or (() if base.is_published else drift.conflicts):
                raise Snag(Cause.CONFLICT, ", ".join(conflicts))
            if not (base.is_published or git.holds("merge-base", "--is-ancestor", base.root, trunk)):
                raise Snag(Cause.BRANCH_MOVED, base.trunk)  # or commits that it has dropped would come back
            changes = commits.changes(git, since, commit)
        if len(os.fsencode(diff)) > LARGEST_DIFF:
            raise Snag(Cause.DIFF_TOO_LARGE)
        # Indented, so that no line of a model's can pass for one of the diff.
        words = "".join(f"    {line}".rstrip() + "\n" for line in f"{title}\n\n{description}".splitlines())
        file = self._blobs.put(BytesIO(os.fsencode(scrub(self._config, f"{words}---\n{diff}"))))
        return ToolResult(
            text="\n".join(change.path for change in changes),
            workspace=self._work.workspace | {diff_name(self._task): file},
            proposal=Proposal(
                commit=commit, at=at, title=title, description=description, changes=changes, drift=drift
            ),
        )

    def publish(self, proposal: Proposal) -> ToolResult:
        """Each part is done only where the remote shows that no earlier try has done it."""
        base, view = self.base, self._view()
        tips = self._fetched(base)
        pull = self._pull(base)
        with self._clone.scratch() as git:
            if self._commit(git, proposal.title, proposal.at) != proposal.commit:
                raise Snag(Cause.ALTERED)
            tip = tips.get(base.branch)
            is_pushed = (pull and pull.commit == proposal.commit) or (
                tip and git.holds("merge-base", "--is-ancestor", proposal.commit, tip)
            )
            if not is_pushed:
                if (pull and not pull.is_open) or tip not in (None, base.commit):
                    raise Snag(Cause.BRANCH_MOVED, base.branch)
                self._clone.online(git)(
                    "push", "--quiet", self._settings.url, f"{proposal.commit}:refs/heads/{base.branch}"
                )
            drift = commits.drift(git, proposal.commit, tips[base.trunk])
        if self._forge and not pull:
            pull = self._forge.open(base.branch, base.trunk, proposal.title, proposal.description)
        return ToolResult(
            text=pull.link if pull else base.branch,
            workspace={path: view.workspace[path] for path in view.workspace.keys() - view.changes().keys()},
            base=base.but(commit=proposal.commit, link=pull.link if pull else "", conflicts=()),
            proposal=proposal.but(drift=drift),
        )

    def _newest(self, before: Base | None) -> Base:
        trunk, tips = self._clone.branches(*(before.branch, before.trunk) if before else ())
        if before and before.is_published and before.trunk in tips:
            trunk = before.trunk
        self._clone.fetch(head := tips[trunk], trunk)
        fresh = Base(
            repository=self._name,
            trunk=trunk,
            root=head,
            commit=head,
            branch=f"passto/{self._task.lower()}-{token_hex(3)}",  # task ids repeat across teams
            check=self._settings.check or "",
            has_setup=bool(self._settings.setup),
            has_forge=self._forge is not None,
        )
        if not before:
            return fresh
        # The branch may be there even where the task does not know it: a push worked, and the rest did not.
        pull, tip = self._pull(before), tips.get(before.branch)
        if not (pull or tip or before.is_published):
            return fresh.but(branch=before.branch, conflicts=before.conflicts)
        if self._forge and not (pull or tip or before.link):  # it goes on from a pull request that was closed
            return before
        if not tip or (pull and pull.is_merged):
            return fresh
        self._clone.fetch(tip, before.branch)
        going_on = fresh.but(root=self._clone.git("merge-base", head, tip), commit=tip)
        if not going_on.is_published:  # it was merged
            return fresh
        if pull and not pull.is_open:
            return going_on
        return going_on.but(branch=before.branch, link=pull.link if pull else "")

    def _fetched(self, base: Base) -> dict[str, str]:
        """The commits of the base branch, and of the task's own where the remote has it."""
        _, tips = self._clone.branches(base.trunk, base.branch)
        if base.trunk not in tips:
            raise Snag(Cause.NO_BRANCH, base.trunk)
        for branch in tips.keys() & {base.trunk, base.branch}:
            self._clone.fetch(tips[branch], branch)
        return tips

    def _pull(self, base: Base) -> Pull | None:
        return self._forge.pull(base.branch, base.trunk) if self._forge else None

    def _view(self) -> View:
        return View(self._work.workspace, self._blobs, self.tree(self.base))

    def _commit(self, git: Git, title: str, at: int) -> str:
        """The task's own commit, where it has changed nothing."""
        parent = self.base.commit
        tree = commits.tree_with(git, parent, self._view().changes(), self._blobs)
        is_same = tree == git("rev-parse", f"{parent}^{{tree}}")
        return parent if is_same else commits.commit(git, tree, parent, f"{title}\n", at)

    def _conventions(self, tree: Tree) -> str:
        view, name = View({}, self._blobs, tree), "AGENTS.md"
        if name in tree.entries and tree.entries[name].mode is Mode.LINK:  # often to another tool's file
            name = os.path.normpath(os.fsdecode(view.read(name)))
        text = view.read(name).decode("utf-8-sig", "replace") if name in tree.entries else ""
        return shortened(scrub(self._config, text.strip()), _CONVENTIONS, f"Read the rest in {name}.")


def _failures(output: str) -> tuple[str, ...]:
    """The lines that name a failure, else all, without what differs from run to run. None of very many."""
    lines = [" ".join(_CHANCE.sub("", line[:300]).split()) for line in output.splitlines()]
    named = [line for line in lines if _FAILURE.search(line) and not _TALLY.search(line)]
    found = tuple(dict.fromkeys(filter(None, named or lines)))
    return found if len(found) <= _MOST_FAILURES else ()
