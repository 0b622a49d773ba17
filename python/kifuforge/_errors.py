"""What can go wrong. Each message names the place and the cause."""


class Error(Exception):
    """An input is bad, or the work failed."""


class UsageError(Error, ValueError):
    """The arguments make no sense, or would destroy a file."""


class FileError(Error, OSError):
    """The system refused to read or to write."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or a folder is not there."""


class KifuforgeWarning(UserWarning):
    """Trouble that a call survives, such as a game that is skipped."""
