"""A stand-in for a browser's push service, with the browsers behind it.

It follows RFC 8291 and RFC 8292 by itself, without the libraries that Kabal sends with.
"""

import asyncio
import hmac
import json
import re
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


class Device:
    def __init__(self, origin):
        self.id = secrets.token_urlsafe()
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": _encoded(self._point), "auth": _encoded(self._secret)}
        self.subscription = {
            "endpoint": f"{origin}/{self.id}",
            "expirationTime": None,
            "keys": keys,
        }
        self.requests = 0
        self.next = []
        """What to do with the coming requests: a status, a `web.Response`, or `hang`."""
        self.pushes = []
        """Each decrypted, with the `topic` and the `signer` that it came with."""

    @property
    def titles(self):
        return [push["title"] for push in self.pushes]

    def decrypted(self, body):
        salt, record_size, length = body[:16], int.from_bytes(body[16:20]), body[20]
        sender, record = body[21 : 21 + length], body[21 + length :]
        assert len(record) <= record_size and len(body) <= 4096
        shared = self._key.exchange(ec.ECDH(), _public(sender))
        material = _hkdf(self._secret, shared, b"WebPush: info\0" + self._point + sender)
        key = _hkdf(salt, material, b"Content-Encoding: aes128gcm\0")[:16]
        nonce = _hkdf(salt, material, b"Content-Encoding: nonce\0")[:12]
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class PushService:
    @classmethod
    async def start(cls, exits):
        service, app = cls(), web.Application()
        service._devices, service.hung_up = {}, asyncio.Event()
        app.router.add_route("*", "/{device}", service._take)
        server = await exits.enter_async_context(TestServer(app))
        exits.callback(service.hung_up.set)
        service.origin = f"http://127.0.0.1:{server.port}"
        return service

    def device(self):
        device = Device(self.origin)
        self._devices[device.id] = device
        return device

    async def _take(self, request):
        device, headers = self._devices[request.match_info["device"]], request.headers
        device.requests += 1
        step = device.next.pop(0) if device.next else None
        if step == "hang":
            await self.hung_up.wait()
            step = 504
        if step is not None:
            return web.Response(status=step) if isinstance(step, int) else step
        assert (request.method, headers["Content-Encoding"]) == ("POST", "aes128gcm")
        assert int(headers["TTL"]) > 0 and re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        came_with = {"topic": headers["Topic"], "signer": self._signer(headers["Authorization"])}
        device.pushes.append(device.decrypted(await request.read()) | came_with)
        return web.Response(status=201)

    def _signer(self, authorization):
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
        head, claims, signature = map(_decoded, token.split("."))
        halves = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
        signed, method = token.rpartition(".")[0].encode(), ec.ECDSA(hashes.SHA256())
        _public(_decoded(key)).verify(utils.encode_dss_signature(*halves), signed, method)
        claims = json.loads(claims)
        assert (json.loads(head)["alg"], claims["aud"]) == ("ES256", self.origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
        assert claims["sub"].startswith(("https://", "mailto:"))
        return key


def _hkdf(salt, material, info):
    return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text):
    return urlsafe_b64decode(text + "==")
