"""The two catalogues say the same things, and exactly the things that the code asks for."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import rocwise
from rocwise.analyses.contents import CALCULATORS
from rocwise.i18n import LANGUAGES, catalogue, references
from rocwise.page.view_state import ViewState
from rocwise.page.views.panels import DATA_PANELS, PANELS
from rocwise.settings import Settings
from rocwise.settings.options import options_of

PACKAGE = Path(rocwise.__file__).parent
TOPICS = sorted({path.stem for language in LANGUAGES for path in (PACKAGE / "i18n" / language).glob("*.toml")})


def flattened(entry, key):
    if isinstance(entry, str):
        return {key: entry}
    children = entry.items() if isinstance(entry, dict) else enumerate(entry)
    return {path: text for name, child in children for path, text in flattened(child, f"{key}.{name}").items()}


@cache
def entries(language):
    return {key: text for topic in TOPICS for key, text in flattened(catalogue(language, topic), topic).items()}


def slots(text):
    return set(re.findall(r"\{(@?\w+)\}", text))


@pytest.mark.parametrize("topic", TOPICS)
def test_the_same_keys_and_slots(topic):
    english, hebrew = (flattened(catalogue(language, topic), topic) for language in LANGUAGES)
    assert english.keys() == hebrew.keys()
    assert [key for key in english if slots(english[key]) != slots(hebrew[key])] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_markup_is_closed(language):
    def is_closed(text):
        marks = re.findall(r"\*\*|\*|`", text)
        return all(marks.count(mark) % 2 == 0 for mark in marks)

    assert [key for key, text in entries(language).items() if not is_closed(text)] == []


def test_no_sentence_is_left_in_english():
    unformatted = {key: re.sub(r"`.*?`|\{.*?\}", "", text) for key, text in entries("he").items()}
    assert [key for key, text in unformatted.items() if re.search(r"[a-z]+ [a-z]+ [a-z]+", text)] == []


def test_every_work_is_cited_and_every_citation_has_a_work():
    cited = {slot[1:] for text in entries("en").values() for slot in slots(text) if slot.startswith("@")}
    assert cited == references().keys()


def pattern_of(node):
    """The keys that a string or an f-string can spell."""
    if isinstance(node, ast.JoinedStr):
        return "".join(map(pattern_of, node.values))
    return re.escape(node.value) if isinstance(node, ast.Constant) and isinstance(node.value, str) else r"[\w.-]*"


@cache
def sources():
    return [path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")]


@cache
def spelled_in_code():
    nodes = [node for source in sources() for node in ast.walk(ast.parse(source))]
    parts = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    found = {pattern_of(node) for node in nodes if isinstance(node, ast.Constant | ast.JoinedStr) and node not in parts}
    topics = "|".join(re.escape(re.escape(topic)) for topic in TOPICS)  # what is found is itself a pattern
    return {each for each in found if re.fullmatch(rf"({topics})\\\.\S*[^_\s]", each)}


def declared():
    """The keys that sections, tools and settings have by their names."""
    panels = [*DATA_PANELS, *(panel for on_tab in PANELS.values() for panel in on_tab)]
    keys = {f"{panel.name}.{part}" for panel in panels for part in ("heading", "about")}
    keys |= {key for key in entries("en") if key.endswith(".aliases")}  # for the search box
    keys |= {f"{name}.{part}" for name in CALCULATORS for part in ("title", "about")}
    for owner in (Settings, ViewState, *(tool.options for tool in CALCULATORS.values())):
        for option in options_of(owner).values():
            parts = ["label", "help", *["choices"] * bool(option.kind.choices)]
            parts += [f"choices.{each}" for each in option.kind.choices if each[0].isalnum()]
            parts += ["blank"] * (f"{option.key}.blank" in entries("en"))
            keys |= {f"{option.key}.{part}" for part in parts}
    return set(map(re.escape, keys))


def names_or_holds(patterns):
    return re.compile(rf"(?:{'|'.join(patterns)})(?:\..+)?").fullmatch


@pytest.mark.native
def test_no_key_is_missing():
    within = r"(?:screen\.|guide_\w+\.)?"  # their code leaves out the topic, so a key there can look like a whole one
    asked = {within + each for each in spelled_in_code()} | declared()
    assert sorted(each for each in asked if not any(map(names_or_holds([each]), entries("en")))) == []


@pytest.mark.native
def test_no_key_is_unused():
    """Code can spell the key, and has every word of it. The page's shell and the guide take their topics whole."""
    is_spelled = names_or_holds(spelled_in_code() | declared())
    words = set(re.findall("[a-z]+", " ".join(sources())))
    keys = [key for key in entries("en") if not key.startswith(("page.", "guide"))]
    assert [key for key in keys if not (is_spelled(key) and words >= set(re.findall("[a-z]+", key)))] == []


@cache
def vocabularies():
    """The sets of words that code can put into a key: its Literals, tuples, dictionaries, fields and conditionals."""

    def words_in(nodes):
        found = set()
        for node in nodes:
            if isinstance(node, ast.IfExp):
                found |= words_in([node.body, node.orelse])
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                found.add(node.value)
        return found

    found = []
    for node in (node for source in sources() for node in ast.walk(ast.parse(source))):
        match node:
            case ast.Tuple() | ast.List() | ast.Set():
                found.append(words_in(node.elts))
                found += map(words_in, zip(*(getattr(each, "elts", ()) for each in node.elts), strict=False))
            case ast.Dict():
                found += [words_in(node.keys), words_in(node.values)]
            case ast.IfExp():
                found.append(words_in([node]))
            case ast.Call():
                found.append(words_in(node.args))
            case ast.FunctionDef():
                found.append(words_in(each.value for each in ast.walk(node) if isinstance(each, ast.Return)))
            case ast.ClassDef():
                found.append({each.target.id for each in node.body if isinstance(each, ast.AnnAssign)})
    return {frozenset(each) for each in found if len(each) > 1}


def incomplete(keys):
    """Keys that code can only compute, but whose word completes no vocabulary among their siblings.

    So with `area.direction.low` gone from both languages, `area.direction.high` is found: it is half of a Direction.
    """
    patterns = spelled_in_code()
    is_literal = names_or_holds({each for each in patterns if "[" not in each} | declared())
    found = set()
    for pattern in (each for each in patterns if each.count("[") == 1):
        matches = [match for key in keys if (match := re.match(pattern.replace(r"[\w.-]*", r"([\w-]+)") + r"\b", key))]
        filled = {match[1] for match in matches}
        whole = {word for each in vocabularies() if each <= filled for word in each}
        found |= {(match[0], match[1] in whole) for match in matches if not is_literal(match[0])}
    complete = {key for key, is_whole in found if is_whole}
    return {key for key, _ in found if not any(each.startswith(key) or key.startswith(each) for each in complete)}


# Families whose words come from no one vocabulary, or from only part of one.
IRREGULAR = (
    *("limitation.", "preparing.draft."),
    *("bands.difference_band", "combination.", "dominance.table.", "export.", "grey_zone.purpose.", "groups."),
    *("guide", "hypotheses.pair.", "margin.", "plan.lead.", "plan.measure.", "screen.", "stard.flow.", "stard.where."),
    *("cutoff.basis.inspection", "page.", "study.limits."),
)


@pytest.mark.native
def test_no_computed_key_is_missing():
    assert sorted(key for key in incomplete(entries("en")) if not key.startswith(IRREGULAR)) == []


@pytest.mark.native
@pytest.mark.parametrize("key", ["area.direction.low", "cutoff.basis.corner", "states.figure.neighbours"])
def test_a_computed_key_missing_from_both_languages_would_be_noticed(key):
    assert [each for each in incomplete(entries("en").keys() - {key}) if not each.startswith(IRREGULAR)]
