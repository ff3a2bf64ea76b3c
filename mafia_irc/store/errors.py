"""The one way in which the store fails."""


class StorageError(OSError):
    """The database cannot be read or written. The message is one line for the host."""
