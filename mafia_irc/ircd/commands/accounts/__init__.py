"""The ways to an account: SASL, REGISTER, NickServ, and the moderator's commands."""
