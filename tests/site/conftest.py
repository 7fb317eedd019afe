"""The built site, on a server, in a browser the size of a phone."""

import pytest

from tools.site.serving import SITE, serving

PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="package")
def html():
    """Every page that `make site` built, parsed."""
    from bs4 import BeautifulSoup

    return {
        path.relative_to(SITE).as_posix(): BeautifulSoup(path.read_bytes(), "html.parser")
        for path in SITE.rglob("*.html")
    }


@pytest.fixture(scope="package")
def address(html):
    with serving() as address:
        yield address


@pytest.fixture(scope="package")
def browser():
    from tools.lab import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, address):
    """A phone. A request for anything outside the site, or missing from it, fails the test."""
    context = browser.new_context(base_url=address, viewport=PHONE)
    page, faults = context.new_page(), []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    page.set_default_timeout(15_000)
    context.route(lambda url: not url.startswith(address), block)
    context.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    context.close()
    assert faults == []


def visit(page, name):
    page.goto(name)
    page.evaluate("window.MathJax && new Promise(done => MathJax.Hub.Queue(done))")
