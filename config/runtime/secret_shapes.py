"""The secrets that their shape gives away. The log needs no config for these, and so starts at once."""

import re

HIDDEN = "[secret]"

# A token's secret half has 35 characters and starts with AA. `1700000000:<a hash or UUID>` is no token.
BOT_TOKEN = re.compile(
    r"(?<!\d)\d{5,20}(?::|%3[Aa])(?:AA[\w-]{30,}|[\w-]{35}(?![\w-]))",
    re.ASCII,
)
URL_PASSWORD = re.compile(r"(://[^\s/:@]{0,256}:)([^\s/]{1,512})(?=@)|([?&]password=)([^\s&#'\"]+)")


def scrub_shapes(text: str) -> str:
    """For logs: without anything shaped like a bot token, or any URL's password."""
    text = URL_PASSWORD.sub(lambda found: (found[1] or found[3]) + HIDDEN, text)
    return BOT_TOKEN.sub(HIDDEN, text)
