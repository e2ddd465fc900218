import pytest

from config.runtime.wording import scripts, vocabulary_of
from protocol.card import task_on_card
from protocol.grammar import language_of
from protocol.team import ENGLISH


@pytest.mark.parametrize(
    "text",
    ["", "Thanks!", "ok, thank  you so much 🙏", "ＯＫ", "好的，收到了", "辛苦啦", "👍🏽", "❤️", "...", "+1"],
)
def test_acknowledgements(text):
    assert vocabulary_of().acknowledges(text)


@pytest.mark.parametrize(
    "text", ["thanks, now shorter", "okra", "not good", "不好", "好的，再改一下", "2", "`*`"]
)
def test_more_than_an_acknowledgement(text):
    assert not vocabulary_of().acknowledges(text)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *[
            (text, True)
            for text in ("Yes", "y", "ok!", "yes please", "go ahead 🚀", "好的", "继续吧", "👍🏽")
        ],
        *[
            (text, False)
            for text in ("no", "No, thanks.", "don’t", "not now", "不用了，谢谢", "不可以", "👎")
        ],
        *[
            (text, None)
            for text in ("", "thanks", "yes but shorter", "yes no", "ok?", "not ok", "no problem")
        ],
        *[(text, None) for text in ("nobody", "好不好", "可以吗", "不错", "🎉")],
    ],
)
def test_yes_or_no(text, answer):
    assert vocabulary_of().yes_or_no(text) is answer


@pytest.mark.parametrize(
    ("text", "language"),
    [
        *[(text, ENGLISH) for text in ("", "plan it", "translate 你好世界 into English", "@大脑 plan it")],
        *[(text, ENGLISH) for text in ("fix `打印所有的日志`", "計画を書いて")],
        *[(text, "zh") for text in ("写计划", "部署 docker compose", "@router_bot @Brain 好 --deadline 30m")],
        *[(text, "zh") for text in ("看 https://x.example/a/b/c", "修\n```\nfor a in b: pass\n```")],
    ],
)
def test_language(text, language):
    assert language_of(text, scripts()) == language


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("[Brain] DONE · T12\nConclusion", ("Brain", "T12")),
        ("[Brain] ACK · T12 · planning T13", ("Brain", "T12")),
        ("[Router] T7 · Brain is done", ("Router", "T7")),
        ("[Red Team] T7", ("Red Team", "T7")),
        ("[Router] Nothing waits on T12", None),
        ("hi\n[Brain] DONE · T12", None),
        ("[Brain] DONE · T12x", None),
    ],
)
def test_task_on_card(text, task):
    assert task_on_card(text) == task


@pytest.mark.parametrize(
    ("yes", "no", "thanks"),
    [
        ("نعم", "لا، شكراً", "شكرا جزيلا"),
        ("Ja, bitte", "Nein danke", "Vielen Dank!"),
        ("¡Sí!", "No, gracias", "Muchas gracias"),
        ("بله", "نه ممنون", "مرسی"),
        ("Oui", "Non merci", "Merci beaucoup"),
        ("हाँ", "नहीं", "धन्यवाद।"),
        ("Iya", "Tidak", "Terima kasih"),
        ("Sì", "No, grazie", "Grazie mille"),
        ("Sim", "Não", "Obrigada"),
        ("Да", "Нет, спасибо", "Спасибо большое"),
        ("Evet", "Hayır", "Teşekkürler"),
        ("Так", "Ні", "Дякую"),
        ("Albatta", "Yo‘q", "Rahmat"),
        ("Vâng", "Không", "Cảm ơn"),
    ],
)
def test_short_answers_in_the_commonest_languages(yes, no, thanks):
    now = vocabulary_of()
    assert [now.yes_or_no(text) for text in (yes, no, thanks)] == [True, False, None]
    assert now.acknowledges(thanks)
    assert not now.acknowledges(no)
    assert vocabulary_of(1, "en").yes_or_no(yes) is None  # a stored round is played as it was
