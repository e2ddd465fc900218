import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.turn import Answer
from workers.models import reading
from workers.models.reading import read_answer

NAMES = {"conclusions", "deliverable"}
FIELDS = {"conclusions": ["ship it"], "deliverable": "the plan"}
ANSWER = json.dumps(FIELDS)
DRAFT = json.dumps({"conclusions": ["SECRET"], "deliverable": "SECRET"})

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.mark.parametrize(
    "text",
    [
        ANSWER,
        f"\ufeff \n{ANSWER}\n",
        json.dumps(FIELDS, indent=2),
        f"Here you are: {ANSWER} Anything else?",
        f"```json\n{ANSWER}\n```",
        f'Use {{braces}} and {{"half": an object. {ANSWER}',
        f'{{"example": 1}} {ANSWER} {{"deliverable": "less"}} {{}}',
        f'{{"answer": {ANSWER}}}',
        f"<think>{DRAFT}</think>{ANSWER}",
        f"<THINKING>{DRAFT}</THINKING>\n<thought>more</thought>{ANSWER}",
        f"{DRAFT} is a start</think>{ANSWER}",
        f'<think>{{"deliverable": "unfinished </think>{ANSWER}',
        f'<think>{{"deliverable": "</think>"}} {DRAFT}</think>{ANSWER}',
        f"{ANSWER}<think>or rather {DRAFT}",
        f"<think>Perhaps {DRAFT}. No:\n{ANSWER}\n",
        f"<think>SECRET\n```json\n{ANSWER}\n```\n",
        f"About the `<think>` tag: {ANSWER}",
        json.dumps(FIELDS | {"deliverable": "<think>SECRET</think>\n\nthe plan"}),
    ],
)
def test_the_answer_is_found(text):
    assert read_answer(text, NAMES) == (FIELDS, "")


@pytest.mark.parametrize(
    ("text", "excerpt"),
    [
        ("", ""),
        ("[1, 2]", "[1, 2]"),
        (f"<think>{DRAFT} or rather", ""),
        ('<think>{"conclusions": ["SECRET"]}', ""),
        (f"<think>{DRAFT}</think> I cannot.", "I cannot."),
        (f"{DRAFT}</think>I cannot.", "I cannot."),
        (f"Well. <think>{DRAFT} Hm.", "Well."),
        ("x" * 999, "x" * reading.EXCERPT),
    ],
)
def test_a_text_with_no_answer_leaves_an_excerpt_without_reasoning(text, excerpt):
    assert read_answer(text, NAMES) == (None, excerpt)


@pytest.mark.parametrize(
    "deliverable",
    [
        "Strip <think>this</think> first",
        "an open <think>",
        "a lone </think>",
        "<think> and </think> are tags",
    ],
)
def test_a_deliverable_that_mentions_a_tag_stays_whole(deliverable):
    fields = FIELDS | {"deliverable": deliverable}
    assert read_answer(f"<think>hm</think>{json.dumps(fields)}", NAMES).fields == fields


@pytest.mark.parametrize(
    "latex",
    [
        r"draft $\rightarrow$ review, 3 \times 4",
        r"$\frac{\alpha}{\beta} \neq \nu$ and 5\% of \underline{x}",
        r"$$a \to \text{b}$$ or \(a \ne b\)",
    ],
)
def test_latex_survives_with_single_backslashes_or_double(latex):
    for written in (f'"{latex}"', json.dumps(latex)):
        assert read_answer(f'{{"deliverable": {written}}}', NAMES).fields == {"deliverable": latex}


@pytest.mark.parametrize(
    "text",
    [
        "one\ntimes\r\nnot\ttext",
        "$5\ne.g. $6",
        "$$\ne^{i\\pi} = -1\n$$",
        "\to = 1\n\text := 2",
        'C:\\new "é"',
    ],
)
def test_real_escapes_stay_what_they_are(text):
    assert read_answer(json.dumps({"deliverable": text}), NAMES).fields == {"deliverable": text}


def test_raw_newlines_stand_in_strings():
    assert read_answer('{"deliverable": "one\n\ttwo"}', NAMES).fields == {"deliverable": "one\n\ttwo"}


def test_what_cannot_be_stored_is_left_out():
    text = (
        r'{"deliverable": "a\u0000b\ud800", "\udc00": [NaN, -Infinity, 1e999], "split": "' + '\ud83d\ude00"}'
    )
    assert read_answer(text, NAMES).fields == {"deliverable": "ab\ufffd", "\ufffd": [None] * 3, "split": "😀"}


@pytest.mark.parametrize("depth", [40, 500, 100_000])
def test_deep_nesting_is_no_answer(depth):
    assert read_answer('{"deliverable": ' + "[" * depth + "]" * depth + "}", NAMES).fields is None


@pytest.mark.parametrize("unit", ['{"', '{"a":', '{"a":[', '{"a": "x" ', '{"a":1}', '<think>{"'])
def test_the_work_is_linear_in_the_text(unit, monkeypatch):
    decode, failures = reading._DECODER.raw_decode, []

    def counting(text, start):
        try:
            return decode(text, start)
        except (ValueError, RecursionError):
            failures.append(start)
            raise

    monkeypatch.setattr(reading._DECODER, "raw_decode", counting)
    read_answer(unit * 20_000, NAMES)
    assert len(failures) <= reading.MAX_FALSE_STARTS


scraps = st.sampled_from(
    [
        *'{}[]":,\\`\0\ud800',
        '{"a":',
        '"}',
        "NaN",
        "1e999",
        "9" * 5000,
        r"\ud800",
        "<think>",
        "</think>",
        ANSWER,
    ]
)
any_text = st.lists(scraps | st.text(max_size=5), max_size=30).map("".join)


@seeded
@given(any_text)
def test_any_text_gives_an_answer_that_can_be_stored(text):
    fields, excerpt = read_answer(text, NAMES)
    answer = Answer(fields=fields, excerpt=excerpt)
    assert Answer.model_validate_json(answer.model_dump_json()) == answer


@seeded
@given(any_text.filter(lambda text: "</think>" not in text))
def test_nothing_after_an_open_tag_gets_through_but_an_answer_at_the_end(reasoning):
    assert read_answer(f"<think>{reasoning}", NAMES) in [(None, ""), (FIELDS, "")]
