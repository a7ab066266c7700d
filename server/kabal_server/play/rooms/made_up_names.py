"""Friendly names that a room gives in place of players' own. Every transition is safe to repeat.

Any word of the first list goes with any of the second, so neither has a word that children tease
with, or that says anything of looks or wits.
"""

import random
from dataclasses import replace
from itertools import product

from kabal_protocol.name_key import name_key
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import NameLanguage
from kabal_server.play.rooms.room import MadeUpName, Room

WORDS: dict[NameLanguage, tuple[str, str]] = {
    "en": (
        "Bold Brave Breezy Calm Cheery Cosy Daring Eager Friendly Gentle Glad Golden Handy Happy "
        "Honest Jolly Keen Kind Lively Loyal Lucky Merry Mighty Nimble Noble Polite Quick Sunny "
        "Swift Trusty",
        "Badger Bison Dolphin Eagle Falcon Gecko Hare Hedgehog Heron Kiwi Koala Lark Lemur Lion "
        "Llama Lynx Moose Orca Otter Owl Panda Penguin Puffin Reindeer Robin Sparrow Squirrel "
        "Swan Tiger Zebra",
    ),
    # As in "Glade Ole": this form of the adjective is the same for every gender.
    "nb": (
        "Blide Djerve Edle Flinke Flittige Friske Glade Gode Greie Gylne Heldige Hyggelige "
        "Høflige Ivrige Kjappe Staute Kvikke Livlige Modige Muntre Raske Rause Rolige Snille "
        "Spreke Sterke Stødige Tapre Trygge Vennlige",
        "Bison Bjørn Delfin Ekorn Elg Falk Gaupe Gekko Gepard Hare Hegre Hjort Jerv Koala Lama "
        "Lemur Lerke Lunde Løve Oter Panda Pingvin Pinnsvin Sebra Spurv Svale Svane Tiger Ugle Ørn",
    ),
}


def replace_one(room: Room, by: str, player: str, language: NameLanguage | None) -> Room:
    """Also of someone who has left, since their name is still in the standings."""
    _check_may_name(room, by, language)
    if not room.remembers(player):
        raise Refused(Reason.NOT_IN_ROOM)
    had = room.made_up.get(player)
    if language is None and not room.made_up_language:
        return replace(room, made_up={id: it for id, it in room.made_up.items() if id != player})
    name = had.name if had else _new_names(room, [player], language or "en")[player]
    made_up = MadeUpName(name=name, is_singled_out=language is not None)
    return replace(room, made_up=room.made_up | {player: made_up})


def replace_all(room: Room, by: str, language: NameLanguage | None) -> Room:
    _check_may_name(room, by, language)
    if language == room.made_up_language:
        return room
    kept = {id: name for id, name in room.made_up.items() if name.is_singled_out}
    return replace(room, made_up=kept, made_up_language=language)


def fill(room: Room) -> Room:
    """Name whoever is due a name, and forget those whom the room has forgotten."""
    if not all(map(room.remembers, room.made_up)):
        kept = {id: name for id, name in room.made_up.items() if room.remembers(id)}
        room = replace(room, made_up=kept)
    if not room.made_up_language:
        return room
    players = [id for id, member in room.members.items() if not member.level]
    unnamed = [id for id in (*players, *room.departed) if id not in room.made_up]
    if not unnamed:
        return room
    names = _new_names(room, unnamed, room.made_up_language)
    return replace(room, made_up=room.made_up | {id: MadeUpName(name=names[id]) for id in unnamed})


def _check_may_name(room: Room, by: str, language: NameLanguage | None) -> None:
    """A stand-in may be the one whose name had to go."""
    room.check_host_of_many(by)
    if language is None and by != room.host:
        raise Refused(Reason.NOT_HOST, "a stand-in cannot bring names back")


def _new_names(room: Room, players: list[str], language: NameLanguage) -> dict[str, str]:
    """The same on every node. There are more names than a room remembers players by default."""
    taken = {it.name for it in room.made_up.values()}
    own = {name_key(member.name) for member in room.members.values()}
    names, given = [*map(" ".join, product(*map(str.split, WORDS[language])))], {}
    for player in players:
        start = random.Random(room.code + player).randrange(len(names))
        in_turn = names[start:] + names[:start]
        free = (it for it in in_turn if not (it in taken or name_key(it) in own))
        given[player] = next(free, names[start])
        taken.add(given[player])
    return given
