"""A trial on the meetings' table, which replays the journal before every step."""

from protocol.attachments import Attachment, Document, Received
from protocol.mail import Wish
from protocol.spend import Spend
from protocol.steps import Receive
from protocol.tools import Blob
from protocol.turn import Answer
from router.meetings import trials
from tests.meetings.table import CHAT, Table

CASE = "Acme paid Bolt 5,000 for parts that never came, and wants it back."
PLAIN = {
    "open": {
        "alleged": ["Acme paid"],
        "claimant": "Acme",
        "defendants": ["Bolt"],
        "third_party": None,
        "case_type": "civil",
    },
    "plead": {"points": ["The receipt shows it"], "citations": [], "exhibits": []},
    "come_back": {"points": ["As asked"]},
    "list_issues": {"issues": ["Were the parts delivered?"]},
    "grade": {"reasons": ["It is simple"], "importance": "general", "speaker": None},
    "direct": {"direction": "sum_up", "speaker": None},
    "judgment": {"reasons": ["No delivery was proved"], "citations": []},
}


def holdings(*numbers):
    return {"holdings": [{"issue": number, "finding": f"Finding {number}"} for number in numbers]}


class Courtroom(Table):
    def __init__(self, *args):
        super().__init__(*args)
        self.contents, self.largest_state = {}, 0

    def hear(self, case=CASE, files=None):
        letter = self.letter(Wish.REPLY, case, attachments=self.attached(files or {}))
        self.name, self.task = "trial", "T2"
        self._open(trials.convene(self.cx, CHAT, letter).but(task=self.task))
        return self.play()

    def attached(self, files):
        self.contents |= files
        return tuple(Attachment(account="router", file_id=name, name=name) for name in files)

    def interrupts(self, text, **more):
        """An answer during which a member writes."""
        return lambda: self.mailbox.append(self.letter(Wish.REPLY, text, **more))

    def said_by(self, label):
        return [post.text for post in self.posts if post.text.startswith(f"[{label}]")]

    @property
    def order(self):
        return [think.facts.seat.name for think in self.thinks]

    @property
    def heard(self):
        return "\n".join(post.text for post in self.posts)

    def _open(self, state):
        super()._open(state)
        self.largest_state = max(self.largest_state, len(self.opening.model_dump_json()))

    def _result(self, step):
        if not isinstance(step, Receive):
            return super()._result(step)
        texts = {each.name: self.contents[each.name] for each in step.attachments}
        blob = Blob(digest="0" * 64, size=1)
        return Received(documents=[Document(name=name, blob=blob, text=text) for name, text in texts.items()])

    def _think(self, think):
        seat, duty, facts = think.facts.seat, think.facts.duty, think.facts.facts
        self.thinks.append(think)
        answer = (self.script[duty] or self.script[seat.name] or [{}]).pop(0)
        answer = answer() or {} if callable(answer) else answer
        if not isinstance(answer, dict):
            return answer
        plain = {"position": f"View {len(self.thinks)}.", "case_type": facts["case_type"]} | PLAIN[duty]
        fields = plain | holdings(*range(1, len(facts["issues"]) + 1)) | answer
        return Answer(fields=fields, spend=Spend(dollars=0.001))
