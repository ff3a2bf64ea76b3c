"""What is kept in order to keep order: ignores, reports, bans and mutes; and erasing a person."""
