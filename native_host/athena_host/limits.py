"""The sizes beyond which a message is refused. All are far above real use."""

MAX_REQUEST_BYTES = 8 * 1024 * 1024
# Chrome closes the port when a host writes one byte more.
MAX_REPLY_BYTES = 1024 * 1024
MAX_DEPTH = 32
