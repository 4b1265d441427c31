"""Loading the operator's certificate and key, and naming what is wrong with them."""

import re
import ssl
from pathlib import Path
from typing import Final, NoReturn

_MOST_BYTES: Final = 1 << 20
_CERTIFICATE: Final = re.compile(rb"-----BEGIN (TRUSTED |X509 )?CERTIFICATE-----")
_REQUEST: Final = re.compile(rb"-----BEGIN (NEW )?CERTIFICATE REQUEST-----")
_KEY: Final = re.compile(rb"-----BEGIN (\w+ )?PRIVATE KEY-----")
_MISMATCHES: Final = ("KEY_VALUES_MISMATCH", "KEY_TYPE_MISMATCH", "NO_CERTIFICATE_ASSIGNED")


class BadCertificate(Exception):
    """`str()` of it is a sentence for the operator."""


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """Without a `key`, it is in the certificate's file. Raises BadCertificate."""

    def refuse_passphrase() -> NoReturn:  # or OpenSSL would wait for it at the terminal
        raise BadCertificate(
            f"The private key in {key or certificate} has a passphrase. "
            "Make a copy without one: openssl pkey -in OLD -out NEW."
        )

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_passphrase)
    except OSError as error:
        raise BadCertificate(_mistake(certificate, key, error)) from None
    return context


def _mistake(certificate: Path, key: Path | None, error: OSError) -> str:
    """OpenSSL says "PEM lib" for nearly everything, so look at what the files hold."""
    chain = _read("--tls-cert", certificate)
    private = _read("--tls-key", key) if key else chain
    if not _CERTIFICATE.search(chain):
        if _KEY.search(chain) and _CERTIFICATE.search(private):
            return "--tls-cert and --tls-key are the wrong way round."
        return f"--tls-cert needs a certificate, and {certificate} {_holds(chain)}."
    if not _KEY.search(private):
        if not key:
            return f"{certificate} has a certificate but no private key. Give that with --tls-key."
        return f"--tls-key needs a private key, and {key} {_holds(private)}."
    if b"OPENSSH PRIVATE KEY" in private:
        return f"{key or certificate} holds a key for SSH. Give the certificate's own key."
    reason = getattr(error, "reason", None) or ""
    if reason in _MISMATCHES:
        return (
            f"The key in {key or certificate} does not belong to the first certificate in "
            f"{certificate}. Give the matching key, and put the server's own certificate first."
        )
    if reason.endswith(("TOO_SMALL", "TOO_WEAK")):
        return f"The certificate in {certificate} is too weak for today's TLS. Make a new one."
    files = f"{certificate} or {key}" if key else certificate
    return f"The PEM text in {files} is damaged, as by lost line breaks. Copy it again ({error})."


def _holds(content: bytes) -> str:
    if not content.strip():
        return "is empty"
    if _REQUEST.search(content):
        return "holds only a request for a certificate"
    if _CERTIFICATE.search(content):
        return "holds only a certificate"
    if _KEY.search(content):
        return "holds only a private key"
    if b"PUBLIC KEY-----" in content:
        return "holds only a public key"
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "is saved as UTF-16: save it as UTF-8"
    return "is not in the PEM format: convert a DER or PFX file with openssl"


def _read(flag: str, path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    except OSError as error:
        raise BadCertificate(f"Cannot read {flag} {path}: {error.strerror}.") from None
