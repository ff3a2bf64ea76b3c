"""Plays one game of Mafia, with a model behind any OpenAI-compatible server choosing its words.

    python llm_player.py --api http://localhost:8080/v1 --model NAME 'irc://localhost/#lobby'

It needs only Python. The server's key, if it wants one, goes in OPENAI_API_KEY.
"""

import argparse
import asyncio
import json
import os
import random
import re
import ssl
import sys
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

LINE = re.compile(r"(?:@(\S+) )?(?::([^! ]+)\S* )?(\S+) ?(.*?)(?: :(.*))?")
ESCAPES = {":": ";", "s": " ", "r": "\r", "n": "\n"}
NOT_TALK = re.compile(r"^(?:[\W\d_]|msg|query|moderator|사회자)+", re.I)  # it could be a command


class Player:
    def __init__(self, options, writer):
        self.options, self.writer, self.nick, self.room = options, writer, options.nick, ""
        self.card, self.heard, self.prompts = "", [], []
        self.phase = self.turn = self.task = self.paused = None

    def send(self, line):
        self.writer.write(f"{line}\r\n".encode())

    def say(self, text, to="Moderator"):
        """With the tag, the server refuses a move that comes after its phase is over."""
        self.send(f"@mafia-irc/turn={self.turn} PRIVMSG {to} :{text}")

    def read(self, line):
        """Returns True when the game is over."""
        tags, sender, verb, params, text = LINE.fullmatch(line).groups("")
        tag = dict(part.partition("=")[::2] for part in tags.split(";")).get("mafia-irc/event")
        event = json.loads(re.sub(r"\\(.)", lambda m: ESCAPES.get(m[1], m[1]), tag or "{}"))
        if verb == "PING":
            self.send(f"PONG :{text or params}")
        elif verb == "001":
            self.send(f"MODE {self.nick} +B")
            self.send(f"JOIN #{urlsplit(self.options.url).fragment or 'lobby'}")
            self.send(f"PRIVMSG Moderator :{self.options.start}")
        elif verb == "ERROR" or re.fullmatch(r"4(0[35]|3[23]|6[45]|7\d)", verb):
            sys.exit(f"The game's server says: {text}")
        elif verb == "PRIVMSG" and "!rejoin" not in text:  # a seat's key is not for the model
            print(f"<{sender}> {text}", flush=True)
            self.heard.append(f"{sender}: {text}")
        match event:
            case {"type": "room", "room": room}:
                self.room = room
            case {"type": "role", "role": role, "side": side, "partners": partners}:
                self.card = f"Your role: {role}. Your side: {side}. Your partners: {partners}."
            case {"type": "phase"}:
                self.phase, self.prompts = event, []
            case {"type": "prompt"}:
                self.prompts.append(event)
            case {"type": "pause", "paused": paused}:  # afterwards it takes the turn afresh
                self.paused, self.turn = paused, None
            case {"type": "error", "code": "storage"}:  # the move was lost: ask what is legal
                self.turn = None
                asyncio.get_running_loop().call_later(2, self.send, "PRIVMSG Moderator :!status")
            case {"type": "legal", "turn": t} if t != self.turn and self.card and not self.paused:
                if self.task:
                    self.task.cancel()
                self.turn, self.task = t, asyncio.create_task(self.take_turn(event))
        return event.get("type") == "end" and bool(self.card)

    async def take_turn(self, legal):
        commands, may_speak = legal["commands"], legal["speak"].get(self.room, "not here") is None
        if may_speak and self.phase["phase"] in ("day", "defense"):
            await asyncio.sleep(min(self.options.listen, self.phase["seconds"] / 4))
            answer = await self.ask("Say one short sentence to the table: whom do you suspect?")
            if words := NOT_TALK.sub("", " ".join(answer.split()))[:120]:
                self.say(words, to=self.room)
        for prompt in self.prompts:
            question = f"Use your power, {prompt['power']}."
            if prompt["count"] or await self.choose(question, ["yes", "no"]) == ["yes"]:
                names = await self.choose(question, prompt["targets"], prompt["count"])
                self.say(" ".join([f"!{prompt['command']}", *names]))
        if "yes" in commands:
            question = f"Should {self.phase['accused'][0]} be executed?"
            self.say("!" + (await self.choose(question, ["yes", "no"]))[0])
        elif "vote" in commands:
            others = [name for name in legal["picks"]["vote"] if name != self.nick]
            self.say("!vote " + (await self.choose("Who should be executed?", others))[0])
        if "skip" in commands:
            self.say("!skip")

    async def choose(self, question, options, count=1):
        """Those that the model names first. Chance makes up any that it leaves out."""
        question += f" Answer with {count} of: {', '.join(options)}"
        answer = count and await self.ask(question)

        def place(option):
            found = re.search(rf"\b{re.escape(option.removesuffix('[bot]'))}\b", answer or "", re.I)
            return found.start() if found else sys.maxsize

        return sorted(random.sample(options, len(options)), key=place)[:count]

    async def ask(self, question):
        about = f"You are {self.nick}, playing Mafia. Play to win, and be brief. {self.card}"
        recent = "\n".join([*self.heard[-self.options.memory :], "", question])
        chat = [{"role": "system", "content": about}, {"role": "user", "content": recent}]
        body = {"model": self.options.model, "messages": chat, "max_tokens": self.options.tokens}
        headers = {"Content-Type": "application/json"}
        headers["Authorization"] = f"Bearer {os.environ.get('OPENAI_API_KEY', 'none')}"
        url = f"{self.options.api.rstrip('/')}/chat/completions"
        request = Request(url, json.dumps(body).encode(), headers)
        try:
            reply = await asyncio.to_thread(lambda: json.load(urlopen(request, timeout=120)))
            answer = reply["choices"][0]["message"]["content"] or ""
        except (OSError, ValueError, LookupError) as error:
            print(f"The model gave no answer: {error!r}", file=sys.stderr)
            return ""
        print(f"({question} {answer!r})", flush=True)
        return answer


async def play(options):
    url = urlsplit(options.url)
    tls = ssl.create_default_context(cafile=options.trust) if url.scheme == "ircs" else None
    port = url.port or (6697 if tls else 6667)
    reader, writer = await asyncio.open_connection(url.hostname, port, ssl=tls)
    player = Player(options, writer)
    player.send("CAP REQ :message-tags mafia-irc/legal")
    player.send(f"NICK {options.nick}\r\nUSER program 0 * :{options.model}\r\nCAP END")
    async for line in reader:
        if player.read(line.decode().rstrip("\r\n")):
            return
    sys.exit("The game's server closed the connection.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("url", help="irc://HOST[:PORT][/#ROOM], or ircs:// for TLS")
    parser.add_argument("--api", required=True, help="the model's server, up to and with /v1")
    parser.add_argument("--model", required=True)
    parser.add_argument("--nick", default="Robin")
    parser.add_argument("--start", default="!ready", help="its first command, such as '!solo 5'")
    parser.add_argument("--trust", help="a self-signed server's certificate.pem")
    parser.add_argument("--listen", type=float, default=20, help="seconds before it speaks")
    parser.add_argument("--memory", type=int, default=80, help="lines that the model is shown")
    parser.add_argument("--tokens", type=int, default=40, help="in an answer, at most")
    asyncio.run(play(parser.parse_args()))
