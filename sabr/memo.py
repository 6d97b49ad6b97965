"""How a layer marks a step as worth remembering, without knowing who remembers it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

Result = TypeVar("Result")


class Memo(Protocol):
    """Calls a pure, module-level function, or recalls its result for arguments of equal content.

    Arguments are numbers, text, arrays, module-level functions, and tuples or dataclasses of those. The
    return annotation is a dataclass whose fields are arrays, numbers, text or such dataclasses.
    """

    def __call__(self, function: Callable[..., Result], /, *arguments: object) -> Result: ...


def no_memo(function: Callable[..., Result], /, *arguments: object) -> Result:
    return function(*arguments)
