"""The one error that the host and the client raise."""


class ServiceError(Exception):
    """A request was refused or could not be made. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
