"""A push's encryption (RFC 8291) and signature (RFC 8292).

Each function imports what it needs, which most servers never do. That is slow the first time, so
call them in a thread.
"""

import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from kabal_protocol.api.push import PushKeys

_SECRET_BYTES = 16
_SIGNED_SECONDS = 12 * 60 * 60


def new_key() -> bytes:
    """The server's private key, as PEM."""
    from cryptography.hazmat.primitives import serialization as formats
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        formats.Encoding.PEM, formats.PrivateFormat.PKCS8, formats.NoEncryption()
    )


def public_key(key: bytes) -> str:
    from cryptography.hazmat.primitives import serialization as formats

    public = formats.load_pem_private_key(key, None).public_key()
    point = public.public_bytes(formats.Encoding.X962, formats.PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def authorization(key: bytes, service: str, contact: str) -> str:
    import jwt

    claims = {"aud": service, "sub": contact, "exp": int(time.time()) + _SIGNED_SECONDS}
    return f"vapid t={jwt.encode(claims, key, 'ES256')}, k={public_key(key)}"


def encrypted(message: bytes, keys: PushKeys) -> bytes:
    """Raises `ValueError` for keys that no browser made."""
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    theirs, secret = (urlsafe_b64decode(f"{text}==") for text in (keys.p256dh, keys.auth))
    if len(secret) != _SECRET_BYTES:
        raise ValueError("the secret has the wrong length")
    own = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(message, private_key=own, dh=theirs, auth_secret=secret))
