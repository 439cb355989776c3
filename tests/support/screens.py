"""The page's Python side, driven as the browser drives it."""

import html
import json
import re

from rocwise.page.bridge import Bridge


class Screens:
    """Each step returns the driver, whose `shown` is the newest screen."""

    def __init__(self):
        self.bridge, self.shown, self.files = Bridge(), None, 0

    def ask(self, op, *buffers, **args):
        value, _ = getattr(self.bridge, op)(list(buffers), **args)
        self.shown = json.loads(json.dumps(value))
        return self

    def open(self, data, name="study.csv"):
        self.files += 1
        data = data.encode() if isinstance(data, str) else data
        return self.ask("open", data, name=name, size=len(data), number=self.files)

    def edit(self, name, value, **more):
        return self.ask("edit", edits=[{"name": name, "value": value, **more}])

    def tick(self, marker, is_on=True):
        return self.edit("marker", is_on, item=marker)

    def press(self, code):
        """The first button of the message with this code."""
        return self._press(f'data-code="{code}".*?data-changes="(.*?)"')

    def press_labelled(self, label):
        return self._press(f'data-changes="([^"]*)">{label}<')

    def _press(self, pattern):
        changes = re.search(pattern, self.shown["alert"] + self.shown["report"] + self.shown["sidebar"], re.DOTALL)[1]
        return self._send(changes)

    def _send(self, changes):
        edits = [{"name": name, "value": value} for name, value in json.loads(html.unescape(changes)).items()]
        return self.ask("edit", edits=edits)

    def finish(self):
        while self.shown["running"]:
            while self.bridge.advance([])[0]["progress"] is not None:
                pass
            self.ask("refresh")
        return self

    @property
    def state(self):
        return self.shown["state"]

    @property
    def aucs(self):
        cells = re.findall(r'data-result="auc" data-marker="(.*?)">(.*?)</span>', self.shown["report"])
        return {html.unescape(marker): float(re.sub("<.*?>", "", cell)) for marker, cell in cells}

    def text(self, region="report"):
        return html.unescape(re.sub("<.*?>", "", self.shown[region]))

    def answer(self, label):
        """Presses the button with this text."""
        for changes, shown in re.findall(
            r'data-changes="([^"]*)"[^>]*>(.*?)</button>', self.shown["report"] + self.shown["sidebar"]
        ):
            if html.unescape(re.sub("<.*?>", "", shown)) == label:
                return self._send(changes)
        raise AssertionError(f"no button says {label}")
