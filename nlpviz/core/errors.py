"""The one error that users see."""


class InputError(ValueError):
    """A mistake that the user can correct. The message is one plain sentence that names the cause."""
