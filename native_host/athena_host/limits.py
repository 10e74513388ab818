"""The sizes beyond which a message is refused. All are far above real use."""

MAX_REQUEST_BYTES = 8 * 1024 * 1024
# Chrome closes the port when a host writes one byte more.
MAX_REPLY_BYTES = 1024 * 1024
MAX_DEPTH = 32


def nests_too_deep(value: object, source: bytes) -> bool:
    """`source` is the JSON that held the value. Most has too few brackets to need a closer look."""
    if source.count(b"[") + source.count(b"{") <= MAX_DEPTH:
        return False
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        children = (child for holder in level for child in (holder.values() if isinstance(holder, dict) else holder))
        level = [child for child in children if isinstance(child, dict | list)]
    return bool(level)
