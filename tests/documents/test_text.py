import random

import pytest

from tests.documents.samples import read, refusal
from workers.documents import LARGEST

SIMPLIFIED = "产品;销量;地区\r\n绿茶;120;上海\r\n咖啡;85;北京\r\n"
TRADITIONAL = "產品,銷量,地區\n綠茶,120,臺北\n咖啡,85,高雄\n"
WESTERN = "Product;Price\r\nCafé crème;3,50 €\r\nMüller’s “best”;4,20 €\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk")),
        (TRADITIONAL, "big5"),
        (WESTERN, "cp1252"),
        ("Товар;Город\r\nЧайник;Москва\r\n", "cp1251"),
        ("商品,数量\nりんご,12\nみかん,30\n", "cp932"),
        ("이름,도시\n김철수,서울\n", "cp949"),
        ("Imię;Miasto\nŁukasz;Łódź\n", "cp1250"),
        (WESTERN, "utf-16-le"),
        ("name\tcount\nTea\t3\n", "utf-16-be"),
        ("# coding: gbk\n\tprint('é')  \n\n\x1b[31mred\x1b[0m", "utf-8"),
        ("SKU,名称\nA1,iPhone手机壳\nA2,USB线\n", "gbk"),
        ("日期,产品,销量\n" + "2026-01-02,A12,33\n" * 50, "gbk"),
        ("姓名,年齡\n張三,25\n", "big5"),
        ("Article;Price\n绿茶;3\n", "gbk"),
        ("id,n\n" + "1,2\n" * 60_000 + "合计,120000\n", "gbk"),
        ("產品,銷量,價格\n綠茶,120,€5\n", "cp950"),
        ("BMW-Größe;Stück\n1;2\n", "cp1252"),
        ("id,Zürich,Größe\n0,823,142\n", "cp1252"),
        ("He said “{seat}” twice\n", "cp1252"),
        ("about: Équipe de développement à Genève\n", "cp1252"),
        ("Şirket için çağrı planı\n", "cp1254"),
        ("Received: from a\nMessage-ID: <1@a>\n\nHello\n", "ascii"),
        ("price\n£5\n£7\n", "cp1252"),
        ("name,count\nTea\0,3\n", "ascii"),
        ("BMI,weight\n22,70\n", "ascii"),
        ("A PDF starts with %PDF-1.7\n", "ascii"),
    ],
    ids=lambda value: value[:12],
)
def test_text_comes_back_exactly(text, encoding):
    assert read(text.encode(encoding), "sales.txt").text == text


def test_an_encoding_guessed_from_few_characters_is_named():
    assert read("姓名,年齡\n".encode("big5") * 99).gaps == {"guessed_encoding": "Big5"}
    assert read(SIMPLIFIED.encode("gbk")).gaps == {}


def test_utf_8_that_is_cut_short_loses_only_its_last_character():
    contents = read((SIMPLIFIED * 9 + "茶").encode()[:-1])
    assert (contents.text, contents.gaps) == (SIMPLIFIED * 9 + "�", {"guessed_encoding": "UTF-8"})


def test_a_csv_that_is_named_like_a_workbook_is_text():
    assert read(b"a,b\n1,2\n", "export.xlsx").text == "a,b\n1,2\n"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "empty"),
        ("a.bin", random.Random(1).randbytes(4000), "unknown_kind"),
        ("a.pdf", bytes(4000), "damaged"),
        ("a.msg", b"\xd0\xcf\x11\xe0" + bytes(600), "unknown_kind"),
        ("a.png", b"\0\0\0\x18ftypmp42" + bytes(600), "unknown_kind"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_text_is_refused_with_its_cause(name, content, reason):
    assert refusal(content, name) == reason


def test_the_largest_file_is_read_and_one_more_byte_is_refused():
    assert len(read(b"a" * LARGEST).text) == LARGEST
    assert refusal(b"a" * (LARGEST + 1)) == "too_large"
