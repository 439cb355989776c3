"""The conditions under which a setting has an effect."""

from collections.abc import Mapping
from typing import Any, TypeAlias

# Each named setting has this value, or one of these values. A list such as `include` holds the value.
Condition: TypeAlias = Mapping[str, Any]
GIVEN = ()  # in place of a value: any value will do


def holds(condition: Condition, options: object) -> bool:
    return all(_matches(getattr(options, name), _values(wanted)) for name, wanted in condition.items())


def as_it_stands(condition: Condition, options: object) -> Condition:
    """A condition that holds, with only the values by which it does."""
    return {
        name: tuple(value for value in _values(wanted) if _matches(getattr(options, name), (value,)))
        for name, wanted in condition.items()
    }


def spelled(name: str, wanted: Any = GIVEN) -> str:
    """As a keyword and as a flag, such as `criterion='cost' (--criterion cost)`."""
    flag, values = f"--{name.replace('_', '-')}", _values(wanted)
    if not values:
        return f"{name} ({flag})"
    return f"{name}={'|'.join(map(repr, values))} ({flag} {'|'.join(map(str, values))})"


def is_empty(value: object) -> bool:
    return value is None or value is False or value in ((), {})


def _values(wanted: Any) -> tuple[Any, ...]:
    return wanted if isinstance(wanted, tuple) else (wanted,)


def _matches(value: object, wanted: tuple[Any, ...]) -> bool:
    if not wanted:
        return not is_empty(value)
    return any(each in wanted for each in _values(value))
