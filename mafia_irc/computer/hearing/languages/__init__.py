"""What is particular to English and to Korean: their words, stands and topics."""
