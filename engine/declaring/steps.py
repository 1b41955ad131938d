"""Named steps of the rules, which a house rule can replace."""

from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

from legendlog.events.errors import GameError
from legendlog.projections.state import Settings, State

F = TypeVar("F", bound=Callable[..., Any])


def _rules(first: Any) -> Settings:
    if isinstance(first, Settings):
        return first
    rules: Settings = first.rules if isinstance(first, State) else first.state.rules
    return rules


def _forward(*arguments: Any, _to: Callable[..., Any], **keywords: Any) -> Any:
    return _to(*arguments, **keywords)


def _redirect(function: FunctionType, to: Callable[..., Any]) -> None:
    function.__code__, function.__kwdefaults__ = _forward.__code__, {"_to": to}


def step(function: F) -> F:
    """Mark a function of the rules as one that a house rule can replace.

    Its first argument must be the table, the state or the settings.
    """
    # A step is the function itself, which costs nothing, and a replacement redirects it in place.
    # Only a plain function can take other code.
    named: Any = function
    if not isinstance(named, FunctionType) or named.__closure__:
        named = update_wrapper(lambda: None, function)
        _redirect(named, function)
    named.is_step = True
    return cast(F, named)


def replace(named: Callable[..., Any], settings: type, replacement: Callable[..., Any]) -> None:
    """Under `settings`, call `replacement` with the usual step and then its arguments."""
    if not (isinstance(named, FunctionType) and hasattr(named, "is_step")):
        raise GameError(f"{getattr(named, '__name__', named)} is not a named step of the rules.")
    usual = FunctionType(named.__code__, named.__globals__, named.__name__, named.__defaults__)
    usual.__kwdefaults__ = named.__kwdefaults__

    def either(*arguments: Any, **keywords: Any) -> Any:
        first = arguments[0] if arguments else next(iter(keywords.values()))
        if isinstance(_rules(first), settings):
            return replacement(usual, *arguments, **keywords)
        return usual(*arguments, **keywords)

    _redirect(named, either)
