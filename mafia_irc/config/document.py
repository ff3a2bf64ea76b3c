"""The settings file as TOML, with a word for what a word processor has done to it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from mafia_irc.config.values import Mistake, character_name


def read_document(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except OSError as error:
        raise Mistake(f"cannot read the settings file {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Mistake(f"{path}: expected UTF-8 text; save the file as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path}: expected TOML: {error}{_culprit(text, str(error))}") from error


def _culprit(text: str, complaint: str) -> str:
    """The last look-alike of TOML's own punctuation up to the place complained of."""
    lines = text.split("\n")
    place = re.search(r"at line (\d+), column (\d+)", complaint)
    read = lines[int(place[1]) - 1][: int(place[2])] if place else lines[-1]
    odd = [character for character in read if not (character.isascii() or character.isalpha())]
    return f"; replace {character_name(odd[-1])} with its plain ASCII form" if odd else ""
