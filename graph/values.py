"""Neo4j's property values in JSON, and back without loss. No property is a map, so a one-key object tags a type."""

import base64
import math
from collections.abc import Callable
from typing import Any

import pytz
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

from reasoning.errors import InputError

_PLAIN = frozenset({str, int, bool})


def encode_all(maps: list[dict[str, Any]]) -> None:
    """In place."""
    _convert(maps, encode)


def decode_all(maps: list[dict[str, Any]]) -> None:
    """In place."""
    _convert(maps, decode)


def _convert(maps: list[dict[str, Any]], convert: Callable[[Any], Any]) -> None:
    for properties in maps:
        for name, value in properties.items():
            if type(value) not in _PLAIN:
                properties[name] = convert(value)


def encode(value: Any) -> Any:
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, float):
        return {"float": str(value)}
    if isinstance(value, bytes | bytearray):
        return {"bytes": base64.b64encode(value).decode()}
    if isinstance(value, DateTime):
        return {"datetime": [value.iso_format(), getattr(value.tzinfo, "zone", None)]}
    if isinstance(value, Date | Time):
        return {type(value).__name__.lower(): value.iso_format()}
    if isinstance(value, Duration):
        return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
    if isinstance(value, Point):
        return {"wgs84" if isinstance(value, WGS84Point) else "cartesian": list(value)}
    raise InputError(f"A property holds a value of type {type(value).__name__}, which kb cannot write to a file.")


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) for item in value]
    if isinstance(value, dict):
        ((tag, content),) = value.items()
        return _DECODERS[tag](content)
    return value


def _datetime(content: list[Any]) -> DateTime:
    moment, zone = DateTime.from_iso_format(content[0]), content[1]
    return moment.as_timezone(pytz.timezone(zone)) if zone else moment


_DECODERS: dict[str, Callable[[Any], Any]] = {
    "float": float,
    "bytes": base64.b64decode,
    "date": Date.from_iso_format,
    "time": Time.from_iso_format,
    "datetime": _datetime,
    "duration": lambda parts: Duration(months=parts[0], days=parts[1], seconds=parts[2], nanoseconds=parts[3]),
    "wgs84": WGS84Point,
    "cartesian": CartesianPoint,
}
