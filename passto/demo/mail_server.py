"""The demo's MCP server. Its one act only adds a line to a file in its working folder."""

import json
from pathlib import Path

OUTBOX = "outbox.jsonl"


def send(to: str, subject: str, body: str) -> str:
    """Sends an e-mail to a mailing list. In this demo it goes no further than a file."""
    with Path(OUTBOX).open("a", encoding="utf-8") as outbox:
        print(json.dumps({"to": to, "subject": subject, "body": body}), file=outbox)
    return f"Written to {OUTBOX}. No e-mail left this machine."


if __name__ == "__main__":
    from mcp.server import MCPServer

    server = MCPServer("mail", log_level="ERROR")
    server.add_tool(send)
    server.run()
