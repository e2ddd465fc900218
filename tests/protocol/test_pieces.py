from io import BytesIO

import pytest

from protocol.memory.redaction import GAP, Redaction
from protocol.pieces import PIECE, REACH


@pytest.mark.parametrize("edge", [PIECE, PIECE - REACH])
@pytest.mark.parametrize("words", ["Acme  Ltd", "张伟", "Ann", "planning Annual"])
def test_where_a_piece_ends_makes_no_difference(edge, words):
    for phrase in ("Acme Ltd", "张伟", "Ann"):
        for before in range(edge - 12, edge + 2):
            text, redaction = f"{'.' * before}{words}{'.' * PIECE}", Redaction(phrase)
            assert b"".join(redaction.stream(BytesIO(text.encode()))).decode() == redaction.text(text)


def test_words_across_two_pieces_of_a_binary_file_are_found():
    assert Redaction("Zorblax").file(bytes(PIECE - 3) + b"Zorblax") == GAP.encode()
