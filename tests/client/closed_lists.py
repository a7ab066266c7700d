"""Every closed list that a server can send."""

import importlib
import pkgutil
from enum import Enum
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

from kabal_protocol import api
from kabal_protocol.wire import events


def closed_lists():
    """The values of each, by `Model.field`. An array of a fixed length counts as one too."""
    found = {}
    for model in sent_models():
        for name, field in model.model_fields.items():
            if values := [*_choices(field.annotation)]:
                found[f"{model.__name__}.{name}"] = values
    return found


def sent_models():
    names = (module.name for module in pkgutil.iter_modules(api.__path__, f"{api.__name__}."))
    replies = [value for name in names for value in vars(importlib.import_module(name)).values()]
    return {model for root in (events.AnyEvent, *replies) for model in models_in(root)}


def models_in(kind):
    """The models that a type is made of, at any depth."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        yield kind
        parts = [field.annotation for field in kind.model_fields.values()]
    else:
        parts = get_args(kind)
    for part in parts:
        yield from models_in(part)


def _choices(kind):
    if get_origin(kind) is Literal:
        yield from get_args(kind)
    elif isinstance(kind, type) and issubclass(kind, Enum):
        yield from (member.value for member in kind)
    elif isinstance(kind, type) and issubclass(kind, tuple):
        yield f"an array of {len(kind._fields)}"
    elif get_origin(kind) is tuple and ... not in get_args(kind):
        yield f"an array of {len(get_args(kind))}"
    else:
        for part in get_args(kind):
            yield from _choices(part)
