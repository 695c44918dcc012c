"""The one exception for faults that the user can put right."""


class CatsError(ValueError):
    """Bad input or settings. The message names the cause and the fix."""
