from rocwise.document.house_style import APA
from rocwise.document.text import Run, formula, join, name, plain, printable
from rocwise.i18n import Translator


def test_a_users_text_loses_only_what_documents_cannot_hold():
    assert printable("a\r\nb\x00\u202e <i>=*c*") == "a b <i>=*c*"


def test_a_users_text_is_never_markup():
    text = Translator()("common.named", name="*{value}*`", value=1)
    assert (plain(text), any(run.italic for run in text)) == ("*{value}*`, 1", False)


def test_join_skips_empty_parts():
    assert plain(join([(), formula("a"), (), formula("b")], ", ")) == "a, b"


def test_an_equation_is_isolated_as_a_whole_in_hebrew():
    text = (Run("עבור "), *name("ציון"), Run(" "), *APA.p_equation(0.02))
    assert plain(text, rtl=True) == "עבור ציון \u200f\u200ep = .020\u200e\u200f"
    assert plain(text) == "עבור ציון p = .020"
