"""What it takes to be a server on a machine: ports, TLS, a data directory, an invitation."""
