"""Makes `twistd mafia` a command. Nothing else is imported until it is chosen."""

from twisted.application.service import ServiceMaker

mafia = ServiceMaker(
    name="mafia-irc",
    module="mafia_irc.service",
    description="Host games of Mafia for browsers, IRC clients and netcat.",
    tapname="mafia",
)
