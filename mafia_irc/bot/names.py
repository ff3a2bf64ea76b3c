"""Names that several parts of the moderator share."""

MODERATOR_NICK = "Moderator"
MODERATOR_IN_KOREAN = "사회자"
PAGE = "mafia-irc/view"
"""The capability by which a device is known to be the page."""
