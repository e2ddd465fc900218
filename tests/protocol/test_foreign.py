import pytest

from protocol.foreign import markdown, one_line


@pytest.mark.parametrize(
    "source", ["List<int> and <b>x</b>", "2*3*4", "a || b || c", "__init__.py", "snake_case_name", "$5 or $6"]
)
def test_what_only_looks_like_markup_is_kept(source):
    assert (markdown(source).plain, markdown(source).marks) == (source, ())


@pytest.mark.parametrize(
    "source",
    ["PASS_TO", "PASS\\_TO", "PASS&#95;TO", "PASS_\u200bTO", "**PASS**_TO", "`PASS_TO`", "```\nPASS_TO\n```"],
)
def test_no_spelling_yields_a_control_word(source):
    assert markdown(source).plain.strip() == "pass to"
    assert "PASS_TO" not in one_line(source, 80)


def test_only_web_links_are_links():
    text = markdown("[a](https://a.example/x__y) [b](tg://user?id=1) [c](javascript:alert(1))")
    assert [mark.url for mark in text.marks] == ["https://a.example/x__y"]


def test_one_line_cannot_start_another_or_turn_the_text_around():
    assert one_line("a\r\nb\u2028c\x85d \u202ee", 80) == "a b c d e"
