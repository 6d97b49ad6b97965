"""The one exception that users are meant to see."""


class SabrError(Exception):
    """A problem that the user can fix. The message is plain text and says how."""
