"""TLS from the owner's certificate files. Imported only when they are set, since OpenSSL is large."""

import logging
from pathlib import Path

from cryptography.hazmat.primitives.serialization import load_pem_private_key
from OpenSSL import SSL
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator, IProtocolFactory
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from zope.interface import implementer

from throwdown.owner_files.problems import Problems

log = logging.getLogger(__name__)


@implementer(IOpenSSLServerConnectionCreator)
class Certificates:
    """Reads the files again for the first connection after they change."""

    def __init__(self, certificate: Path, private_key: Path) -> None:
        self._files = {"certificate": certificate, "private_key": private_key}
        self._versions = self._stat()
        self._context = self._load()

    def secure(self, factory: IProtocolFactory) -> TLSMemoryBIOFactory:
        return TLSMemoryBIOFactory(self, False, factory)

    def serverConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        if (versions := self._stat()) != self._versions:
            self._versions = versions
            try:
                self._context = self._load()
                log.info("Loaded the renewed certificate.")
            except Problems as problems:
                log.warning("Keeping the old certificate. %s", problems)
        return SSL.Connection(self._context, None)

    def _stat(self) -> list[tuple[int, int]] | None:
        try:
            return [(status.st_ino, status.st_ctime_ns) for status in map(Path.stat, self._files.values())]
        except OSError:
            return None

    def _load(self) -> SSL.Context:
        context = SSL.Context(SSL.TLS_SERVER_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.set_options(SSL.OP_NO_RENEGOTIATION)
        context.set_mode(SSL.MODE_RELEASE_BUFFERS)
        key = "certificate"
        try:
            context.use_certificate_chain_file(self._readable(key))
            key = "private_key"
            # Not by OpenSSL, which would stop to ask at the terminal for a passphrase.
            secret = load_pem_private_key(Path(self._readable(key)).read_bytes(), password=None)
            context.use_privatekey(secret)  # type: ignore[arg-type]
            context.check_privatekey()
        except (SSL.Error, ValueError, TypeError) as error:
            wanted = "a certificate" if key == "certificate" else "the certificate's key, with no passphrase,"
            raise Problems(f"[network] {key}: {self._files[key]} must hold {wanted} in PEM form.") from error
        return context

    def _readable(self, key: str) -> str:
        try:
            self._files[key].open("rb").close()
        except OSError as error:
            raise Problems(f"[network] {key}: {self._files[key]}: {error.strerror}.") from error
        return str(self._files[key])
