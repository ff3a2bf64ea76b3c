"""The server's own requests: Web Push, and webhooks. It has never heard of Mafia or of IRC."""
