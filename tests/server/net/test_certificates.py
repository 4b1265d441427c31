"""The usual mistakes with --tls-cert and --tls-key are each named."""

import ssl

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from eights_server.net.certificates import BadCertificate, tls_context


@pytest.fixture(scope="module")
def contents():
    authority = trustme.CA()
    ours, another = authority.issue_cert("localhost"), authority.issue_cert("localhost")
    cert, key = ours.cert_chain_pems[0].bytes(), ours.private_key_pem.bytes()
    pem, formats = serialization.Encoding.PEM, serialization.PrivateFormat
    export = serialization.load_pem_private_key(key, None).private_bytes
    return {
        "cert": cert,
        "key": key,
        "both": cert + key,
        "crlf": (key + cert).replace(b"\n", b"\r\n"),
        "other key": another.private_key_pem.bytes(),
        "authority first": authority.cert_pem.bytes() + cert,
        "locked key": export(pem, formats.PKCS8, serialization.BestAvailableEncryption(b"x")),
        "ssh key": export(pem, formats.OpenSSH, serialization.NoEncryption()),
        "request": cert.replace(b"CERTIFICATE", b"CERTIFICATE REQUEST"),
        "der": ssl.PEM_cert_to_DER_cert(cert.decode()),
        "utf-16": cert.decode().encode("utf-16"),
        "one line": cert.replace(b"\n", b" "),
        "empty": b"",
    }


@pytest.fixture
def load(contents, tmp_path):
    def saved(kind, name):
        (tmp_path / name).write_bytes(contents[kind])
        return tmp_path / name

    return lambda cert, key: tls_context(saved(cert, "a.pem"), key and saved(key, "b.pem"))


@pytest.mark.parametrize(("cert", "key"), [("cert", "key"), ("both", None), ("crlf", None)])
def test_a_certificate_and_its_key_load_from_one_file_or_two(load, cert, key):
    assert load(cert, key).protocol == ssl.PROTOCOL_TLS_SERVER


@pytest.mark.parametrize(
    ("cert", "key", "sentence"),
    [
        ("cert", None, "no private key. Give that with --tls-key"),
        ("key", "cert", "the wrong way round"),
        ("key", None, "a.pem holds only a private key"),
        ("cert", "cert", "b.pem holds only a certificate"),
        ("cert", "other key", "does not belong"),
        ("authority first", "key", "own certificate first"),
        ("cert", "locked key", "has a passphrase"),
        ("cert", "ssh key", "a key for SSH"),
        ("request", "key", "only a request"),
        ("der", "key", "not in the PEM format"),
        ("utf-16", "key", "UTF-16"),
        ("one line", "key", "lost line breaks"),
        ("cert", "empty", "b.pem is empty"),
    ],
)
def test_a_mistake_is_named(load, cert, key, sentence):
    with pytest.raises(BadCertificate, match=sentence):
        load(cert, key)
