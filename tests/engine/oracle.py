"""Judges a relay by its transcript alone. It shares no code with the rules that it checks."""

import re

GATES = {"builder": "ready_for_build", "renderer": "ready_for_render"}
_SUMMARY = re.compile(r"\[Router\] T\d+ · (\w+) (?:is done|is waiting|could not finish|stopped)")


class RelayOracle:
    """Follows one task. Another procedure gets an oracle with the same public methods."""

    def __init__(self, voice, gate, allowance):
        self._single, self._strict, self._allowance = voice == "single", gate == "strict", allowance
        self._answers = {}  # what the model said, by number
        self._acts = 1  # of people, each of which may cause one dispatch; the request is the first
        self._left = 0  # of the allowance
        self._working = None  # the agent whose dispatch has not been summed up
        self._done = False
        self._last = None  # card
        self._plan = {}  # Brain's latest report that was summed up
        self._handoff = None  # that the last report allows the Router to make by itself

    def person_acted(self, _user):
        self._acts += 1

    def all_quiet(self):
        """What people did so far has had all its effects."""
        self._acts, self._handoff = 0, None

    def thought(self, thought):
        self._answers[thought.number] = thought
        if not self._single:
            self._dispatched(thought.agent)
        elif self._strict and thought.agent in GATES:
            plans = [answer.fields or {} for answer in self._answers.values() if answer.agent == "brain"]
            assert any(plan.get(GATES[thought.agent]) for plan in plans), "gate: no plan was ever ready"

    def posted(self, post):
        assert post.text.startswith(f"[{post.account.title()}] "), "posted through the wrong account"
        assert post.account == "router" or not self._single, "a second voice"
        text = post.text.replace(" (resent)", "")
        card = re.match(r"\[\w+\] (ACK|DONE) ", text)
        summary = _SUMMARY.match(text)
        if not (card or summary):
            return
        if text == self._last and (post.is_edit or text != post.text):
            return  # the one way to a duplicate
        self._last = text
        if summary:
            self._summed_up(summary[1].lower(), post)
        elif card[1] == "ACK":
            is_late = self._working == post.account and not self._done  # it waited for room
            assert is_late or not self._working, "an ACK before the last dispatch was summed up"
            assert not post.rings, "an ACK rings"
            self._dispatched(post.account)
        else:
            self._reported(post.account, text)

    def bounced(self, post):
        """A summary owns up to a lost DONE, so nothing is left to note."""

    def rests(self):
        assert self._last, "it ended in silence"
        assert not self._working, "a dispatch was never summed up"

    def _reported(self, agent, text):
        assert self._working == agent or not self._working, "a DONE in another agent's dispatch"
        assert not self._done, "a second DONE"
        self._dispatched(agent)  # its ACK may have been lost
        self._done = True
        assert re.search(r"\nPASS_TO @router_bot \(TASK_ID=T\d+\)$", text)
        assert text.count("PASS_TO") == 1, "a forged control line"
        ready = str(bool(self._report_in(text).get("ready_for_build"))).lower()
        assert re.findall(r"READY_FOR_BUILD: (\w+)", text) == [ready] * (agent == "brain")

    def _dispatched(self, agent):
        if self._working:
            assert self._working == agent, "summary first"
            return
        if agent == self._handoff and self._left:
            self._left -= 1
        else:
            assert self._acts, "allowance: a dispatch that no person caused"
            self._acts, self._left = self._acts - 1, self._allowance
            assert not (self._strict and self._is_closed(agent)), f"gate: {agent} has no ready plan"
        self._working = agent

    def _summed_up(self, agent, post):
        if self._single:
            assert self._acts, "allowance: a summary that no person caused"
            self._acts -= 1
            return
        self._dispatched(agent)
        report = self._report_in(post.text)
        assert self._done or not report or "could not be posted" in post.text, "a DONE is missing"
        if agent == "brain":
            self._plan = report
        self._working, self._done, self._handoff = None, False, self._wanted(agent, report)
        if starts := re.search(r"Next: (\w+) starts", post.text):
            assert not self._is_closed(starts[1].lower()), f"gate: {starts[1]} has no ready plan"
            assert not post.rings, "a summary rings though the task goes on"

    def _wanted(self, agent, report):
        """Whom the Router may dispatch to. Where Brain opens both gates, the summary says which is first."""
        if not report or report.get("question"):
            return None
        if (named := report.get("pass_to")) not in (None, agent, "router"):
            return None if self._is_closed(named) else named
        ready = [name for name in GATES if agent == "brain" and not self._is_closed(name)]
        return next((name for name in ready if f"Next: {name.title()} starts" in self._last), None)

    def _is_closed(self, agent):
        return agent in GATES and not self._plan.get(GATES[agent])

    def _report_in(self, text):
        number = re.search(r"answer (\d+)", text)
        return self._answers[int(number[1])].fields if number else {}
