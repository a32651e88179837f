"""An attribute that is worked out on first use, with no lock."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class cached_attribute(Generic[Value]):
    """Make a method into an attribute, which is worked out when it is first read and then kept.

    The standard library's decorator holds a lock meanwhile, before Python 3.12. A child that is
    forked at that time inherits the lock without the thread that would release it, and hangs.
    Here, several threads may each work out the value, and they all get the first that is finished.
    """

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self.work_out = work_out
        self.name = work_out.__name__
        self.__doc__ = work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:  # read from the class, as `help` does
            return self  # type: ignore[return-value]
        # Python looks in the instance first, so later reads do not come here.
        value: Value = vars(instance).setdefault(self.name, self.work_out(instance))
        return value
