"""JSON as it goes on the wire."""

import json


def encode(value: object) -> bytes:
    """Compact UTF-8 JSON, in which a lone surrogate has become U+FFFD."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
