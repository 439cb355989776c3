import re
from html.parser import HTMLParser

from rocwise.document.figure import Picture
from rocwise.export import html
from rocwise.export.html_blocks import concat, element
from support.documents import every_block, exported
from support.hostile import analyze_hostile


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_file_loads_nothing_and_may_not():
    markup = exported("html", every_block("he")).decode()
    tags = Page(markup).tags
    assert tags[0] == ("html", {"lang": "he", "dir": "rtl"})
    assert tags[3][1]["content"].startswith("default-src 'none';")
    assert [each["src"][:19] for _, each in tags if "src" in each or "href" in each] == ["data:image/svg+xml;"]
    assert "url(" not in markup
    assert {"h1", "h2", "h3", "ul", "table", "figcaption", "footer"} <= {tag for tag, _ in tags}


def test_hostile_names_stay_text():
    page = Page(exported("html", analyze_hostile()._document).decode())
    assert [tag for tag, _ in page.tags if tag in ("script", "img", "r")] == ["img"]
    assert "=1+1<script>alert(1)</script>" in page.text


def test_a_notebook_fragment_styles_only_itself():
    markup = html.fragment(every_block(), lambda chart: Picture("<svg/>", b""))
    style = re.sub(r":is\(.*?\)", "", re.search("<style>(.*)</style>", markup, re.DOTALL)[1])
    selectors = [selector.strip() for rule in re.findall(r"([^{}]+)\{", style) for selector in rule.split(",")]
    assert selectors
    assert all(selector.startswith(".rocwise ") for selector in selectors)
    assert "<table>" in markup
    assert markup.count("<img") == 1


def test_plain_text_is_escaped_wherever_it_joins_markup():
    made = element("p", "<a>" + element("b", "<i>") + concat(["<u>"]), title='"><s>')
    assert made == '<p title="&#34;&gt;&lt;s&gt;">&lt;a&gt;<b>&lt;i&gt;</b>&lt;u&gt;</p>'
