"""Seals a request as the extension's outbox does."""

import base64
import json
import os

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def sealed(hello, request):
    ours = ec.generate_private_key(ec.SECP256R1())
    theirs = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.b64decode(hello["publicKey"]))
    key = HKDF(hashes.SHA256(), 32, b"", b"athena-outbox-v1").derive(ours.exchange(ec.ECDH(), theirs))
    iv, point = os.urandom(12), ours.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    packed = point + iv + AESGCM(key).encrypt(iv, json.dumps(request).encode(), None)
    return {"v": 1, "keyId": hello["keyId"], "sealed": base64.b64encode(packed).decode()}
