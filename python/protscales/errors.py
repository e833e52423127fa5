"""What can go wrong. The messages are those of the command line."""


class ScalesError(Exception):
    """The base of all errors of protscales."""


class InputError(ScalesError, ValueError):
    """The content of a file or table cannot be used."""


class FileError(ScalesError, OSError):
    """The system could not read or write a file."""


class StoredFileError(ScalesError, ValueError):
    """A model or classifier is damaged, foreign or too new, or does not fit its partner."""


class QueryError(ScalesError, LookupError):
    """The query names no protein, several, or one that the model does not cover."""


class ParameterError(ScalesError, ValueError):
    """A parameter is out of range or at odds with another."""


class DataError(ScalesError, ValueError):
    """The inputs are well formed, but too few or too unlike for the job."""


class LimitError(ScalesError, MemoryError):
    """The job is past a stated limit, or too large for this machine."""


class ProgramError(ScalesError):
    """DIAMOND or Prodigal is missing, too old, or failed."""
