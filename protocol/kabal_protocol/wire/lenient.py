"""Reading what a newer server sends: new values in closed lists, and longer arrays.

The models stay exact, since a server judges its clients by them. What fails a model is read
again by a lenient subclass of it, so nothing is slower until a server really is newer.
"""

import operator
from copy import copy
from enum import Enum
from functools import cache, reduce
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, create_model

Model = TypeVar("Model", bound=BaseModel)


def read_leniently(model: type[Model], fields: object) -> Model:
    """Raises ValidationError only when a field is missing or has another type."""
    try:
        return model.model_validate(fields)
    except ValidationError:
        return cast(Model, _lenient_model(model).model_validate(fields))


@cache
def _lenient_model(model: type[BaseModel]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        unlimited = copy(field)
        unlimited.metadata = []
        fields[name] = _lenient(field.annotation), unlimited
    return create_model(model.__name__, __base__=model, **fields)


def _lenient(kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _lenient(parts[0])
    if origin is Literal:
        return type(parts[0])
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_lenient, parts))
    if origin is tuple and ... not in parts:
        return _cut_to(len(parts), origin[*map(_lenient, parts)])
    if origin:
        return origin[*map(_lenient, parts)]
    return _lenient_class(kind) if isinstance(kind, type) else kind


def _lenient_class(kind: type) -> Any:
    if issubclass(kind, BaseModel):
        # The exact model first, so that a part with nothing new in it equals its like.
        return Annotated[kind | _lenient_model(kind), Field(union_mode="left_to_right")]
    if issubclass(kind, Enum):
        return type(next(iter(kind)).value)
    if names := getattr(kind, "_fields", None):
        return _cut_to(len(names), kind)
    return kind


def _cut_to(length: int, kind: Any) -> Any:
    def cut(value: object) -> object:
        return value[:length] if isinstance(value, list) else value

    return Annotated[kind, BeforeValidator(cut)]
