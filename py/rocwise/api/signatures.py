"""Keywords that complete in a notebook, which reads a function's signature and not its annotations."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])


def with_keywords(keywords: type) -> Callable[[AnyFunction], AnyFunction]:
    """Spells out a function's `**keywords` from the TypedDict that describes them."""

    def spelled_out(function: AnyFunction) -> AnyFunction:
        signature = inspect.signature(function)
        own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        further = [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for key, kind in keywords.__annotations__.items()
        ]
        function.__signature__ = signature.replace(parameters=own + further)  # type: ignore[attr-defined]
        return function

    return spelled_out
