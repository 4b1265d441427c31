"""The page's style sheets and scripts, joined into one document."""

import re
from base64 import b64encode
from hashlib import sha256

from eights_client.web.bundle import STATIC, bundle


def inside(tag, html):
    [text] = re.findall(rf"<{tag}[^>]*>(.*?)</{tag}>", html, re.DOTALL)
    return text


def test_every_style_sheet_is_in_the_document():
    style = inside("style", bundle().html)

    sheets = list(STATIC.glob("*.css"))
    assert sheets
    assert [sheet.name for sheet in sheets if sheet.read_text("utf-8") not in style] == []


def test_the_scripts_use_only_the_module_syntax_that_is_understood():
    script = inside("script", bundle().html)

    assert re.findall(r"^(?:import|export)\b.*", script, re.MULTILINE) == []


def test_the_hashes_are_those_of_what_a_browser_finds():
    page = bundle()

    for tag, given in (("style", page.style_hash), ("script", page.script_hash)):
        digest = sha256(inside(tag, page.html).encode()).digest()
        assert given == f"sha256-{b64encode(digest).decode()}"
