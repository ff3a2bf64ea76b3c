"""Names that several parts of the moderator share."""

MODERATOR_NICK = "Moderator"
MODERATOR_IN_KOREAN = "사회자"
PAGE = "mafia-irc/view"
"""The capability by which a device is known to be the page.

Also the tag that carries a view's changed parts as JSON, or the last piece of that.
"""
