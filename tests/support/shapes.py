"""Every stored shape, written out so that any change to one shows."""

import msgspec
from msgspec import inspect

from greffe.domain.campaign.free_dice import SecretRoll
from greffe.domain.games import GAMES, command_shapes, event_shapes, game_named
from greffe.domain.log.entry import Entry
from greffe.domain.screen import secret_shapes
from greffe.domain.screen.secrets import ScreenEntry

SCALARS = {
    inspect.IntType: "int",
    inspect.StrType: "str",
    inspect.BoolType: "bool",
    inspect.NoneType: "null",
}


def shapes():
    lines = set()
    for game in map(game_named, GAMES):
        groups = {
            "command": command_shapes(game),
            "event": event_shapes(game),
            "screen": secret_shapes(game.sheet),
            "line": (Entry, ScreenEntry, SecretRoll),
        }
        for group, members in groups.items():
            for member in inspect.multi_type_info(members):
                lines.add(f"{group} {member.tag + ' ' if member.tag else ''}{written(member)}")
    return sorted(lines)


def written(kind):
    match kind:
        case inspect.StructType(fields=fields):
            return "{" + ", ".join(map(field, fields)) + "}"
        case inspect.UnionType(types=types):
            return " | ".join(map(written, types))
        case inspect.VarTupleType(item_type=item):
            return f"[{written(item)}]"
        case inspect.DictType(key_type=key, value_type=value):
            return f"map({written(key)} -> {written(value)})"
        case inspect.EnumType(cls=cls):
            return "/".join(member.value for member in cls)
    return SCALARS[type(kind)]


def field(one):
    text = f"{one.encode_name}: {written(one.type)}"
    if one.required:
        return text
    default = one.default_factory() if one.default is msgspec.NODEFAULT else one.default
    return f"{text} = {msgspec.json.encode(default).decode()}"
