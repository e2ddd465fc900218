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


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("[app](http://localhost:3000)", "app (http://localhost:3000)"),
        ("[API](https://{host}/v1_a*b*)", "API (https://{host}/v1_a*b*)"),
        ("😀 [it](https://a.example:99999)", "😀 it (https://a.example:99999)"),
        ("[us](mailto:a@b.example), [notes](./a.md)", "us (mailto:a@b.example), notes (./a.md)"),
        ("[it][1]\n\n[1]: https://your-domain/path", "it (https://your-domain/path)"),
        ("see [](https://a.example)", "see  (https://a.example)"),
        ("[http://localhost](http://localhost) [top](#top)", "http://localhost top"),
        ("`[a](http://localhost)`", "[a](http://localhost)"),
    ],
)
def test_an_address_that_cannot_be_a_link_is_written_out(source, shown):
    text = markdown(f"{source}\n\n[docs](https://docs.example)")
    assert text.plain == f"{shown}\n\ndocs"
    assert [(mark.offset, mark.url) for mark in text.marks if mark.url] == [
        (len(text) - 4, "https://docs.example")
    ]


def test_a_table_keeps_its_addresses():
    assert "https://a.example/x" in markdown("| Page |\n|---|\n| [x](https://a.example/x) |").plain


def test_an_address_cannot_widen_a_table_without_bound():
    source = "|a|\n|-|\n|[1]|\n" + "|x|\n" * 400 + f"\n[1]: https://a.example/{'x' * 2000}"
    assert markdown(source).plain == source


def test_one_line_cannot_start_another_or_turn_the_text_around():
    assert one_line("a\r\nb\u2028c\x85d \u202ee", 80) == "a b c d e"
