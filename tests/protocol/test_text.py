from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.text import Text, bold, clip, folded, lines, units


def marked(text):
    raw = text.plain.encode("utf-16-le")
    return [(m.type, raw[2 * m.offset : 2 * (m.offset + m.length)].decode("utf-16-le")) for m in text.marks]


def test_marks_stay_on_their_words_in_telegrams_units():
    text = lines("🚀 " + bold("one"), "", bold("二🚀") + " three")
    assert text.plain == "🚀 one\n二🚀 three"
    assert marked(text) == [("bold", "one"), ("bold", "二🚀")]
    assert marked(text.with_first_line_ending(" 🚀")) == marked(text)
    assert marked(text.clipped(10)) == [("bold", "one"), ("bold", "二")]


def test_quotes_are_never_nested():
    assert marked(folded(Text("said").marked("blockquote"))) == [
        ("expandable_blockquote", "said"),
        ("italic", "said"),
    ]


@settings(derandomize=True, deadline=None)
@given(st.text("a 汉🚀", max_size=30), st.integers(1, 40))
def test_a_clipped_text_fits_and_splits_no_character(text, width):
    short = clip(text, width)
    assert units(short) <= width
    assert short == text if units(text) <= width else short.endswith("…") and text.startswith(short[:-1])
