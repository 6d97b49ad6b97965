"""How a layer marks a step as worth remembering, without knowing who remembers it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class Memo(Protocol):
    """Calls a pure, module-level function, or recalls its result for arguments of equal content.

    Arguments are numbers, text, arrays, module-level functions, and tuples or dataclasses of those. The
    return annotation is a dataclass whose fields are arrays, numbers, text or such dataclasses.
    """

    def __call__(self, function: Callable[..., Result], /, *arguments: object) -> Result: ...


def no_memo(function: Callable[..., Result], /, *arguments: object) -> Result:
    return function(*arguments)


class Lazy(Sequence[Result]):
    """`function(item)` for each item, computed when it is first read."""

    def __init__(self, function: Callable[[Any], Result], items: Sequence[Any]) -> None:
        self.function = function
        self._result, self._length = cache(lambda place: function(items[place])), len(items)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, place: Any) -> Any:
        return self._result(range(self._length)[place])
