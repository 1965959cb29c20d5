"""The home page without a browser, driven by the messages that the static site's page sends."""

import base64
import html
import json
import operator
import re

from venables.site.browser import Visit

ADDRESS = "https://school.example/games/"


class Browser:
    """`storage` outlasts a visit, as a browser's does. Two tabs share one."""

    def __init__(self, folders, storage=None, fragment="", lessons=None):
        self.folders, self.storage = folders, {} if storage is None else storage
        self.lessons = lessons or folders.mktemp("lessons")
        self.reload(fragment)

    def reload(self, fragment="", **options):
        self.visit, self._known = Visit(self.folders.mktemp("visit"), self.lessons), {}
        return self.send("follow", fragment, **options)

    def send(self, action, value="", meanwhile=lambda: None):
        """Returns the text that the page then shows. `meanwhile` happens while Python works on the action."""
        answer = self._ask(action, value, again=False)
        meanwhile()
        if any(self.storage.get(name) != self._known.get(name) for name in answer["stored"]):
            answer = self._ask(action, value, again=True)
        for name, text in answer["stored"].items():
            for files in (self.storage, self._known):
                files.pop(name) if text is None else files.update({name: text})
        self.html = answer["html"]
        assert "data-fault" not in self.html, self.visit.home.error
        return self.text

    def _ask(self, action, value, again):
        changed = {name: self.storage.get(name) for name in self._known | self.storage}
        changed = {name: text for name, text in changed.items() if text != self._known.get(name)}
        self._known = dict(self.storage)
        request = {"action": action, "value": value, "again": again, "address": ADDRESS, "stored": changed}
        return json.loads(self.visit.answer(json.dumps(request)))

    def do(self, action, value=""):
        self.send(action, value)
        assert self.visit.home.error is None, self.visit.home.error
        return self.text

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def page(self):
        return self.visit.home.page

    @property
    def controller(self):
        return self.visit.home.screen.controller

    def choose(self, pick=operator.itemgetter(0)):
        """Take one of the options that either game offers."""
        self.do(*pick(re.findall(r'data-action="(move|choose)" data-value="([^"]+)"', self.html)))

    def tick_to_the_end(self):
        while "data-tick" in self.html:
            self.do("tick", str(self.visit.home.screen.revision))
        return self.text

    def press(self, label):
        found = re.search(rf'data-action="([^"]+)" data-value="([^"]*)"[^>]*>{label}<', self.html)
        return self.do(*map(html.unescape, found.groups()))

    def become(self, name):
        for action, value in (("ask", "new"), ("name", name), ("new_learner", "")):
            self.do(action, value)

    def link(self, action="share"):
        """The part of the page's shared link after `#`."""
        self.do(action)
        return html.unescape(re.search(rf'value="{ADDRESS}#([^"]+)"', self.html)[1])

    def download(self, action, value=""):
        self.do(action, value)
        name, content = re.search(r'data-download="([^"]+)" data-content="([^"]+)"', self.html).groups()
        return html.unescape(name), base64.b64decode(content)

    def upload(self, action, *files):
        packed = [{"name": name, "content": base64.b64encode(content).decode()} for name, content in files]
        return self.send(action, json.dumps(packed))
