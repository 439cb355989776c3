"""What goes wrong or needs saying, as a code and values. The code is the sentence's key in the catalogues."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from rocwise.document.text import Text
from rocwise.i18n import Slot, Translator


class Fix(NamedTuple):
    """One step that settles a problem: the key of its label, the settings it changes, and the label's slots."""

    code: str
    changes: Mapping[str, object]
    values: Mapping[str, object] = {}

    def label(self, words: Translator) -> Text:
        return words(self.code, **self.values)


class Notice:
    """A caution about a result that is still shown or, inside an `InputError`, what stands in its way."""

    def __init__(self, code: str, /, *fixes: Fix, **values: object) -> None:
        self.code, self.fixes, self.values = code, fixes, values

    def text(self, words: Translator) -> Text:
        return words(self.code, **self.values)

    def __str__(self) -> str:
        return Translator().plain(self.code, **self.values)

    def __repr__(self) -> str:
        return f"Notice({self.code!r})"


@dataclass(frozen=True)
class Said(Slot):
    """One message inside another."""

    notice: Notice

    def text(self, words: Translator) -> Text:
        return self.notice.text(words)


class InputError(ValueError):
    """Raised for bad input, and for data that can be read two ways. It is a ValueError, and `code` names the cause."""

    def __init__(self, code: str, /, *fixes: Fix, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.notice = Notice(code, *fixes, **values)

    @property
    def notices(self) -> Sequence[Notice]:
        """Every open question. Each has a `code` and `fixes`, and a fix's `changes` are the keywords that answer it."""
        return (self.notice,)

    def explained(
        self,
        words: Translator,
        as_typed: Callable[[Mapping[str, object]], str],
        hint: Callable[[Notice], str] = lambda _: "",
    ) -> str:
        """Each message with its `hint`, and what to type for the steps that the page would offer as buttons."""

        def lines(notice: Notice) -> Iterator[str]:
            yield f"{words.plain(notice.code, **notice.values)} {hint(notice)}".rstrip()
            for fix in notice.fixes:
                if typed := as_typed(fix.changes):
                    yield f"  {words.plain(fix.code, **fix.values)}: {typed}"

        return "\n\n".join("\n".join(lines(notice)) for notice in self.notices)

    def __str__(self) -> str:
        return self.explained(Translator(), _as_keywords)


class OpenQuestions(InputError):
    """Everything that must be settled before there is a result. `code` and `notice` are those of the first."""

    def __init__(self, notices: Sequence[Notice]) -> None:
        super().__init__(notices[0].code, *notices[0].fixes, **notices[0].values)
        self._notices = tuple(notices)

    @property
    def notices(self) -> Sequence[Notice]:
        return self._notices


class Questions(list[Notice]):
    """Gathers questions about the data, so that they are asked together. A question's fixes are its answers."""

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Notes what stops one step, and lets the next go on."""
        try:
            yield
        except InputError as error:
            self.extend(error.notices)

    def ask(self) -> None:
        if self:
            raise OpenQuestions(self)


def _as_keywords(changes: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in changes.items())


class Incomplete(InputError):
    """A choice that is still being made, such as the first of the markers to combine."""
