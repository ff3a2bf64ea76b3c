"""What carries a connection, and the send queue that every kind shares."""
