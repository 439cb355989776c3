"""The open questions about the data, and the answers already given."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from rocwise.analyses.common.phrases import caution
from rocwise.document.blocks import Paragraph
from rocwise.document.text import Text, join, name
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.i18n import Translator
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.controls import choice_label
from rocwise.page.edits import ANSWERS
from rocwise.page.widgets import action
from rocwise.problems import Notice
from rocwise.settings import Settings
from rocwise.settings.options import Option, options_of
from rocwise.spelling import cell_text


def open_questions(notices: Sequence[Notice], renderer: BlockRenderer) -> Markup:
    """A card for each notice that has answers. Any other is the next step, or an error."""
    words, questions = renderer.words, [notice for notice in notices if notice.fixes]
    others = renderer.interface(
        Paragraph(notice.text(words), "lead")
        if notice.code.startswith("study.choose_")
        else caution(notice, words, is_error=True)
        for notice in notices
        if not notice.fixes
    )
    if not questions:
        return others
    title = element("h2", element("span", inline(words("questions.heading", count=len(questions))), role="alert"))
    head = element("header", title + element("p", inline(words("questions.why"))))
    cards = element("ol", concat(_card(question, words) for question in questions))
    return element("section", head + cards, class_="questions") + others


def _card(question: Notice, words: Translator) -> Markup:
    """No answer is set apart as the likely one: only the user knows."""
    text = question.text(words)
    asked = next((place for place, run in enumerate(text) if not run.bold), 0)
    heading = element("h3", inline(tuple(run._replace(bold=False) for run in text[:asked]))) if asked else NOTHING
    answers = concat(action(inline(fix.label(words)), fix.changes) for fix in question.fixes)
    content = heading + element("p", inline(text[asked:])) + element("div", answers, class_="choices")
    return element("li", content, data_code=question.code)


def given_answers(settings: Settings, renderer: BlockRenderer) -> Markup:
    """Read from the settings, so that those of a saved analysis show too."""
    words, rows = renderer.words, []
    for option in (options_of(Settings)[setting] for setting in ANSWERS):
        for answer, without in _answers(option, getattr(settings, option.name), words):
            said = element("small", inline(words(f"{option.key}.label"))) + element("span", inline(answer))
            undo = action(inline(words("questions.take_back")), {option.name: without}, class_="quiet")
            rows.append(element("li", element("p", said) + undo))
    return element("ul", concat(rows), class_="answers") if rows else NOTHING


def _answers(option: Option, value: object, words: Translator) -> Iterator[tuple[Text, object]]:
    """Each part of a setting, with what the setting would be without it."""

    def shown(item: object) -> Text:
        if isinstance(item, tuple):
            return join(map(shown, item), ", ")
        return name(choice_label(option, str(item), words) if item in option.kind.choices else cell_text(item))

    if isinstance(value, Mapping):
        for column, held in value.items():
            rest = {other: each for other, each in value.items() if other != column}
            yield words("settings.for_marker", setting=column, marker=shown(held)), rest
    elif isinstance(value, tuple):
        yield from ((shown(item), [other for other in value if other != item]) for item in value)
    elif value != option.default:
        yield words("questions.yes" if value else "questions.no") if isinstance(value, bool) else shown(value), None
