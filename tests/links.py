"""Follow every link in a built site."""

import re
from html.parser import HTMLParser
from urllib.parse import urlsplit


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.ids += [value for name, value in attrs if name == "id"]
        self.links += [(tag, value) for name, value in attrs if name in ("href", "src", "config")]


def check_links(site):
    pages = {path: Page(path) for path in site.rglob("*.html") if path.name != "course.html"}
    for path, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), path
        for tag, link in page.links:
            address = urlsplit(link)
            if tag == "a" and (address.scheme or not link):
                continue
            assert not re.match(r"\w+:|/", link), (path, link)
            target = (path.parent / address.path).resolve() if address.path else path
            assert target.is_file(), (path, link)
            assert not address.fragment or address.fragment in pages[target].ids, (path, link)
