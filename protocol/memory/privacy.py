"""What memory refuses, as far as its shape gives it away. A model is asked about the rest."""

import re
from enum import StrEnum, auto

from protocol.grammar.text import normalized


class Private(StrEnum):
    SECRET = auto()
    BANK = auto()
    MEDICAL = auto()
    ADDRESS = auto()
    MOVEMENTS = auto()
    PERSONAL = auto()


# A value has a digit or a sign in it, which tells `the password is hunter2` from `the password is private`.
_VALUE = r"""["'`“]?(?=[!-~]{0,64}[\d_@#$%^&*+=])[!-~]{6}"""
_CREDENTIAL = (
    r"\b(?:pass(?:word|phrase|code|wd)|pwd|secret|token|(?:api|access|private)[ _-]?key)\b"
    "|密码|口令|密钥|令牌"
)
_SHAPES = {
    Private.SECRET: (
        rf"(?:{_CREDENTIAL})(?:.{{0,30}}?(?:\bis\b|[:=是为]))?\s*{_VALUE}",
        r"(?:\bpass(?:word|wd)|密码)\s*[:=]\s*[!-~]{4}|(?:\bpin\b(?: code)?|密码)\s*(?:is|[:=是为])\s*\d{4}",
        r"\b(?:[srp]k[-_]|gh[opsu]_|github_pat_|glpat-|xox[a-z]-|hf_)(?=[\w-]{0,128}\d)[\w-]{16}",
        r"(?-i:\bAKIA[A-Z0-9]{16}|\bAIza[\w-]{30}|(?<![\w-])eyJ[\w-]{10,}+\.[\w-]{10})",
        r"BEGIN [A-Z ]{0,40}PRIVATE KEY",
        r"(?-i:\b(?=\w*\d\w*\d)(?=\w*[a-z])(?=\w*[A-Z])[A-Za-z0-9]{32,})|\d{5}:[\w-]{35}|://[^\s/:@]*:[^\s/]+@",
    ),
    Private.BANK: (
        r"(?-i:\b[A-Z]{2}\d\d ?[A-Z0-9]{4}(?: ?\d){7,26})",
        r"(?:\b(?:bank|iban|routing|sort code|card|account (?:number|no))\b|银行|卡号|账号|账户)"
        r"\D{0,20}\d(?:[ -]?\d){7}",
    ),
    Private.PERSONAL: (
        r"(?<![\d-])\d{3}-\d\d-\d{4}(?![\d-])",
        r"(?<!\d)\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx](?!\d)",
    ),
    Private.ADDRESS: (
        r"\b(?:lives at|home address(?: is|:))\s*\d",
        r"(?:家住|住址|家庭地址|住在).{0,30}\d+\s*[号室栋弄]",
    ),
    Private.MEDICAL: (r"\b(?:was|is|been|got) diagnosed with\b", "被?确诊了|被诊断[为出]"),
}
_CARD = re.compile(r"(?<!\d)[3-6](?:[ -]?\d){14,18}(?!\d)")


def private_in(text: str) -> Private | None:
    plain = normalized("NFKC", text)
    for kind, shapes in _SHAPES.items():
        if any(re.search(shape, plain, re.IGNORECASE | re.ASCII) for shape in shapes):
            return kind
    return Private.BANK if any(map(_passes_luhn, _CARD.findall(plain))) else None


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
