"""The browser client, and the HTTP and WebSocket listener that serves it."""
