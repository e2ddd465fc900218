"""A trial on the meetings' table."""

import re

from protocol.spend import Spend
from protocol.turn import Answer
from tests.meetings.table import Table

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
DUTIES = {
    "open": "Open the case",
    "plead": "The judge has given you the floor",
    "come_back": "The judge has called you back",
    "list_issues": "List the issues",
    "grade": "Take up the <issue_now>",
    "direct": "A round on the <issue_now> has ended",
    "judgment": "Give judgment",
}


def holdings(*numbers):
    return {"holdings": [{"issue": number, "finding": f"Finding {number}"} for number in numbers]}


class Courtroom(Table):
    duty_words = DUTIES

    def hear(self, case=CASE, files=None):
        return self.start(f"/trial {case}", files)

    def said_by(self, label):
        return [post.text for post in self.posts if post.text.startswith(f"[{label}]")]

    def _answer(self, turn, changes):
        """Unless it is changed, it keeps to the procedure and finds on every issue."""
        procedure = re.search(r"The procedure is (\w+)", turn.prompt)
        issues = re.findall(
            r"(?m)^\d+\. ", turn.prompt.partition("\n<issues>\n")[2].partition("</issues>")[0]
        )
        plain = {"position": f"View {len(self.turns)}.", "case_type": procedure and procedure[1]}
        fields = plain | PLAIN[turn.duty] | holdings(*range(1, len(issues) + 1)) | changes
        return Answer(fields=fields, spend=Spend(dollars=0.001))
