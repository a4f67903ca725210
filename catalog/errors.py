class Refusal(Exception):
    """Something that cannot be done, with a message for the person who asked."""


class Conflict(Refusal):
    """Someone else changed the record first."""
