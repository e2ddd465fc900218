"""TLS in front of a server on loopback, under a certificate that only the test trusts."""

import ssl
import subprocess
from urllib.parse import urlsplit

from tests.proxies import Forwarder


class TlsFront(Forwarder):
    """`name` is the one that it is certified for, as in `DNS:site.test` or `IP:127.0.0.1`."""

    scheme = "https"

    def __init__(self, behind, folder, name):
        self._behind = urlsplit(behind).port
        key, self.certificate = folder / "key.pem", folder / "certificate.pem"
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj"
        subject = [f"/CN={folder.name}", "-addext", "basicConstraints=CA:FALSE"]
        files = [*subject, "-addext", f"subjectAltName={name}", "-keyout", key, "-out", self.certificate]
        subprocess.run([*request.split(), *files], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, key)
        super().__init__(context)

    async def greet(self, reader, writer):
        return "127.0.0.1", self._behind, b""
