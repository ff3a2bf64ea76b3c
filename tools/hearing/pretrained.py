"""Where learning afresh begins: the lower layers of a public model of many languages."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from mafia_irc.computer.hearing.learned.line import Line
from mafia_irc.computer.hearing.learned.network import LAYERS
from mafia_irc.computer.hearing.learned.pieces import ENEMY, NAMES, OWN, ROLE, UNKNOWN, Pieces
from mafia_irc.computer.hearing.marks import SEAT
from tools.hearing.model import PLACES, Model

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COMMON = 6000  # pieces in Latin letters, that are kept though no example has them
RARE = -15.0  # the score of a character that the public model lacks
NOISE = 0.3  # of the usual size of a vector, to tell new pieces apart

_LATIN = re.compile("▁?[a-z]+")
_OTHER = re.compile(r"▁?(?:[가-힣ᄀ-ᇿ]+|\d|[!-/:-@\[-`{-~])?|\.\.")
_LIKE = {**dict.fromkeys(NAMES, "▁John"), ENEMY: "▁mafia", ROLE: "▁soldier"}
_PARTS = {
    "merge": "attention.output.dense",
    "attended": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "done": "output.LayerNorm",
}


def _its_pieces() -> dict[str, float]:
    text = Path(hf_hub_download(REPOSITORY, "tokenizer.json")).read_text(encoding="utf-8")
    return dict(json.loads(text)["model"]["vocab"])


def pieces_for(lines: Sequence[Line]) -> dict[str, float]:
    """Those that English and Korean need, with their scores."""
    public = _its_pieces()
    latin = {piece: public[piece] for piece in public if _LATIN.fullmatch(piece)}
    text = unicodedata.normalize("NFKC", re.sub(rf"{SEAT}|\s", "", "".join(x.text for x in lines)))
    kept = {character: RARE for character, uses in Counter(text).items() if uses > 2}
    kept |= {piece: public[piece] for piece in public if _OTHER.fullmatch(piece)}
    kept = dict.fromkeys(OWN, 0.0) | kept
    every = kept | latin
    cutter, names = Pieces(every), [*every]
    used = {names[number] for line in lines for number in cutter.cut(line).pieces}
    return kept | {p: latin[p] for rank, p in enumerate(latin) if rank < COMMON or p in used}


def start(model: Model, pieces: Mapping[str, float]) -> None:
    public = load_file(hf_hub_download(REPOSITORY, "model.safetensors"))
    numbers = {piece: number for number, piece in enumerate(_its_pieces())}
    rows = [numbers.get(_LIKE.get(piece, piece), numbers[UNKNOWN]) for piece in pieces]
    vectors = public["embeddings.word_embeddings.weight"][rows]
    is_new = torch.tensor([piece in _LIKE or piece not in numbers for piece in pieces])
    vectors[is_new] += NOISE * vectors.std() * torch.randn_like(vectors[is_new])
    places = public["embeddings.position_embeddings.weight"][:PLACES]
    weights = {
        "pieces.weight": vectors,
        "places.weight": places + public["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in "weight", "bias":
        weights[f"norm.{kind}"] = public[f"embeddings.LayerNorm.{kind}"]
        for number in range(LAYERS):
            ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
            thirds = (f"{theirs}.attention.self.{x}.{kind}" for x in ("query", "key", "value"))
            weights[f"{ours}.look.{kind}"] = torch.cat([public[name] for name in thirds])
            for part, its_name in _PARTS.items():
                weights[f"{ours}.{part}.{kind}"] = public[f"{theirs}.{its_name}.{kind}"]
    model.load_state_dict(weights, strict=False)
