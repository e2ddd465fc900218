import pytest

from protocol.units import dollars_in, seconds_in


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *[("90s", 90), ("30m", 1800), ("1.5h", 5400), (".5d", 43200), ("1h30m", 5400), ("1h 30m", 5400)],
        *[(" 2 Hours ", 7200), ("３０ｍ", 1800), ("30分钟", 1800), ("1个小时", 3600), ("0s", 0)],
        *[
            (text, None)
            for text in ("", "30", "m", "-5m", "1h30", "3 weeks", "1e3s", "14:30", "9" * 400 + "s")
        ],
    ],
)
def test_seconds(text, seconds):
    assert seconds_in(text) == seconds


@pytest.mark.parametrize(
    ("text", "dollars"),
    [
        *[("0.50", 0.5), (".5", 0.5), ("$2", 2), ("2$", 2), ("2 USD", 2), ("2 dollars", 2), ("2美元", 2)],
        *[("0,50", 0.5), ("＄２", 2), ("0", 0)],
        *[(text, None) for text in ("", "$", "1,000", "-1", "nan", "inf", "1e3", "2元", "€2", "9" * 400)],
    ],
)
def test_dollars(text, dollars):
    assert dollars_in(text) == dollars
