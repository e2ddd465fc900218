import importlib
import json
import pkgutil
from typing import Annotated, Any, get_args

import pytest
from pydantic import Field, JsonValue

import protocol
import store
from protocol.citation import ALWAYS, Layer, Scope
from protocol.ledger.decisions import Decision
from protocol.mail import Letter
from protocol.meetings.board.forms import SummingUp
from protocol.meetings.trial.state import Trial
from protocol.memory.privacy import private_in
from protocol.memory.recall import MOST_BYTES, MOST_RULES, Clue, Occasion, bearing_on, fitted
from protocol.memory.redaction import Redaction, alternatives
from protocol.memory.rules import Cost, Lesson, Rule, Source, Standing
from protocol.record import Free, Record
from protocol.relay.report import Report
from protocol.task import Task
from protocol.tools import ToolCall
from protocol.turn import Answer


def confirmed(number, text, scope=ALWAYS, **more):
    return Rule(
        id=f"R{number:04}", text=text, industry="saas", scope=scope, standing=Standing.CONFIRMED, **more
    )


def recalled(rules, text, **more):
    return bearing_on(Occasion(text=text, **{"industry": "saas"} | more), map(Clue.to, rules), now=1)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The password for the shop is Tea4two", "secret"),
        ("后台密码是abc12345", "secret"),
        ("ｐａｓｓｗｏｒｄ：ｏｐｅｎｓｅｓａｍｅ", "secret"),
        ("Use sk-proj-" + "a1" * 12, "secret"),
        ("Log in at https://mei:tea@shop.example", "secret"),
        ("Pay to DE89 3704 0044 0532 0130 00", "bank"),
        ("Charge 4111-1111-1111-1111", "bank"),
        ("货款打到银行账号 6222 0212 3456", "bank"),
        ("Mei lives at 12 Elm Road", "address"),
        ("老王家住幸福路18号", "address"),
        ("Tom was diagnosed with asthma", "medical"),
        ("身份证 110101199003071234", "personal"),
        ("Never put a password in a chat", None),
        ("The password is changed every 90 days", None),
        ("密码每90天更换一次", None),
        ("Keep the token budget under 500000", None),
        ("Reconcile the bank account by the 5th", None),
        ("Quote SKU AB-2026-0001 at $1,250,000.00", None),
    ],
)
def test_what_code_can_tell_is_private(text, kind):
    assert private_in(text) == kind


@pytest.mark.parametrize("filler", ["Check each price twice. ", "每个价格都要核对两遍。"])
def test_a_thousand_rules_that_all_bear_fit_the_stated_size(filler):
    rules = {rule.id: rule for rule in (confirmed(n, (filler * 30)[:300]) for n in range(1000))}
    rules["R0777"] = confirmed(777, "Price lamps in euros 台灯价格")
    shown = fitted(rules[id_].citation for id_ in recalled(rules.values(), "price the lamps 台灯的价格"))
    assert shown[0].id == "R0777"
    assert 1 < len(shown) <= MOST_RULES
    assert sum(len(rule.text.encode()) for rule in shown) <= MOST_BYTES


def test_a_rule_is_found_by_its_cues_and_only_in_its_scope():
    rules = [
        confirmed(1, "Never go below cost", cues=("折扣", "discount")),
        confirmed(2, "Use British spelling", everywhere=True),
        confirmed(3, "Discount yearly plans", Scope(layer=Layer.INDUSTRY, of="saas")),
        confirmed(4, "Doubt each discount", Scope(layer=Layer.SEAT, of="cro")),
        confirmed(5, "Discount freely").but(standing=Standing.WAITING),
    ]
    assert set(recalled(rules, "春季折扣")) == {"R0001", "R0002"}
    assert set(recalled(rules, "discounts")) == {"R0001", "R0002", "R0003"}
    assert set(recalled(rules, "discounts", industry="agency", seats=("cro",))) == {"R0001", "R0002", "R0004"}


def test_nearer_rules_do_not_push_out_the_constitutions_rule_for_every_request():
    general = Scope(layer=Layer.GENERAL, of="saas")
    rules = [confirmed(n, f"Price lamp{n} in euros", general) for n in range(MOST_RULES)]
    rules.append(confirmed(99, "Use British spelling", everywhere=True))
    assert recalled(rules, "price " + " ".join(f"lamp{n}" for n in range(MOST_RULES)))[0] == "R0099"


def test_one_debate_counts_once():
    lesson = Lesson(text="Date it", source=Source.DEBATE, cost=Cost.LOW, origin="T1")
    rule = Rule(text="Date it", industry="saas").repeated(lesson, 1).repeated(lesson, 2)
    assert (rule.points, rule.repeated(lesson.but(origin="T2"), 3).points) == (1, 2)


@pytest.mark.parametrize(
    ("phrase", "text", "left"),
    [
        ("Ann", "Ann's planning, ANN_2.md", "[…]'s planning, […]_2.md"),
        ("Acme Corp", "acme\ncorp and AcmeCorp", "[…] and […]"),
        ("张伟", '找张伟 {"to": "\\u5f20\\u4f1f"}', '找[…] {"to": "[…]"}'),
        ("O'Brien", "O’Brien, OʼBrien, O\\u2019Brien", "[…], […], […]"),
        ("O’Brien", "o'brien", "[…]"),
        ("Rolls-Royce", "Rolls–Royce, Rolls‑Royce", "[…], […]"),
        ("Acme", "找ＡＣＭＥ", "找[…]"),
        ("Ａｃｍｅ", "acme", "[…]"),
        ("Rumpelstiltskin", "ask rumpelst… or Rump… or Rumpelst", "ask […]… or Rump… or Rumpelst"),
        ("北京云杉科技", "找北京云…，去北…", "找[…]…，去北…"),
        ('a "b" (c', 'say a "b" (c', "say […]"),
    ],
)
def test_a_phrase_goes_however_it_is_written(phrase, text, left):
    raw = json.dumps({"text": text}, ensure_ascii=False).encode()
    assert json.loads(Redaction(phrase).record(raw)) == {"text": left}


def test_what_code_steers_by_stays():
    def cleaned(form, packed=None, **record):
        return json.loads(Redaction("reply", ["reply"]).record(json.dumps(record).encode(), form, packed))

    assert cleaned(Letter, wish="reply", to="reply", text="a reply") == {
        "wish": "reply",
        "to": "reply",
        "text": "a […]",
    }
    assert cleaned(ToolCall, name="reply", arguments={"kind": "reply"}) == {
        "name": "reply",
        "arguments": {"kind": "[…]"},
    }
    assert cleaned(Decision, tally={"reply": ["reply"]}) == {"tally": {"[…]": ["reply"]}}
    assert cleaned(
        Answer, Report, fields={"pass_to": "reply", "disputes": "the reply", "extra": "reply"}
    ) == {"fields": {"pass_to": "reply", "disputes": "the […]", "extra": "[…]"}}


@pytest.mark.parametrize(
    ("form", "fields"), [(Report, {"disputes": "Zebulon"}), (SummingUp, {"dissenting": ["Zebulon"]})]
)
def test_a_name_goes_wherever_a_model_put_it(form, fields):
    assert b"Zebulon" not in Redaction("zebulon").record(
        json.dumps({"fields": fields}).encode(), Answer, form
    )


def test_a_key_that_is_one_of_our_choices_stays():
    raw = json.dumps({"courts": {"criminal": {"scope": "A criminal charge"}}}).encode()
    assert Redaction("criminal").record(raw, Trial) == raw


def is_undeclared(form):
    """JSON of no type counts as words throughout."""
    forms = [each for each in alternatives(form) if each not in (dict[str, JsonValue], dict[str, Any])]
    return str in forms or any(is_undeclared(part) for each in forms for part in get_args(each))


def test_every_text_field_says_whether_it_holds_peoples_words():
    for package in (protocol, store):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    records = [Task, Record]
    for record in records:
        records += record.__subclasses__()
    undeclared = {
        f"{record.__name__}.{name}"
        for record in records
        if record.__module__.startswith(("protocol.", "store."))
        for name, field in record.model_fields.items()
        if is_undeclared(field.rebuild_annotation())
    }
    assert not undeclared, "In place of str, write Free if people's words can get there, and else Fixed."


@pytest.mark.parametrize("form", [str, str | None, tuple[str, ...], dict[str, Free], Annotated[str, Field()]])
def test_a_bare_str_is_noticed_wherever_it_stands(form):
    assert is_undeclared(form)


def test_an_update_of_an_unknown_field_fails():
    with pytest.raises(TypeError, match="Scope has no field lettres"):
        ALWAYS.but(lettres=1)


@pytest.mark.parametrize("encoding", ["utf-16", "gb18030"])
def test_a_file_in_another_encoding_goes_whole(encoding):
    assert Redaction("张伟").file("客户：张伟".encode(encoding)).decode() == "[…]"
    other = "客户：李娜".encode(encoding)
    assert Redaction("张伟").file(other) == other
