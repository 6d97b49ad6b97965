"""Agents and maps under their official names, however a source spells or encodes them."""

import re

from sabr.game import AGENTS_BY_ROLE
from sabr.sources.layout import bare

AGENTS = frozenset(agent for agents in AGENTS_BY_ROLE.values() for agent in agents)
# The first block of each agent's characterId in Riot's files.
_AGENT_IDS = {
    "0e38b510": "Iso",
    "add6443a": "Jett",
    "bb2a4828": "Neon",
    "eb93336a": "Phoenix",
    "f94c3b30": "Raze",
    "a3bfb853": "Reyna",
    "df1cb487": "Waylay",
    "7f94d92c": "Yoru",
    "5f8d3a7f": "Breach",
    "dade69b4": "Fade",
    "e370fa57": "Gekko",
    "601dbbe7": "KAY/O",
    "6f2a04ca": "Skye",
    "320b2a48": "Sova",
    "b444168c": "Tejo",
    "41fb69c1": "Astra",
    "9f0d8ba9": "Brimstone",
    "1dbf2edd": "Clove",
    "95b78ed7": "Harbor",
    "7c8a4701": "Miks",
    "8e253930": "Omen",
    "707eab51": "Viper",
    "22697a3d": "Chamber",
    "117ed9e3": "Cypher",
    "cc8b64c8": "Deadlock",
    "1e58de9c": "Killjoy",
    "569fdd95": "Sage",
    "92eeef5d": "Veto",
    "efba5359": "Vyse",
}
_AGENT_OF = {bare(agent): agent for agent in AGENTS} | _AGENT_IDS | {"kj": "Killjoy", "brim": "Brimstone"}
# The code name that ends each map's mapId.
_MAP_CODES = {
    "bonsai": "Split",
    "canyon": "Fracture",
    "duality": "Bind",
    "foxtrot": "Breeze",
    "infinity": "Abyss",
    "jam": "Lotus",
    "juliett": "Sunset",
    "pitt": "Pearl",
    "port": "Icebox",
    "rook": "Corrode",
    "triad": "Haven",
}
MAPS = frozenset({"Ascent", "Summit", *_MAP_CODES.values()})
_MAP_OF = {bare(name): name for name in MAPS} | _MAP_CODES


def agent(text: str) -> str:
    """Also from a characterId, a picture's address, or the first of a list."""
    if found := re.fullmatch(r"([0-9a-fA-F]{8})(?:-[0-9a-fA-F]+){4}|.*/(\w+)\.(?:png|webp)", text):
        text = found[1] or found[2]
    key = bare(re.split(r",| \(", text)[0])
    return _AGENT_OF.get(key, key.capitalize())


def map_name(text: str) -> str:
    """Also from a mapId, or with what a copy from vlr.gg leaves around it: "2 BindPICK 48:56"."""
    if text.startswith("/"):
        text = text.rpartition("/")[2]
    core = re.sub(r"(?i)^(map ?)?\d\W*|\W*(pick|decider)\b.*|\W*\d+:[\d:]+$", "", text)
    return _MAP_OF.get(bare(core), re.sub(r"\W*PICK\b.*", "", text).title())
