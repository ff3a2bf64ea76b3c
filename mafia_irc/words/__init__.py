"""What the moderator says, in each reader's language and as events."""
