"""The moderator's names."""

MODERATOR_NICK = "Moderator"
MODERATOR_IN_KOREAN = "사회자"
