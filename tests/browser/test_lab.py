import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import PATIENCE, WINDOW


def test_the_server_refuses_a_request_without_the_token(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.url}/api/contents", timeout=30)


def test_it_opens_on_the_start_page_which_leads_to_the_tutorial(lab):
    with lab.browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(f"{lab.url}/?token={lab.token}")
        page.get_by_role("link", name="The game").click()
        expect(page.get_by_role("heading", name="The game")).to_be_visible()
        expect(page.locator("#filebrowser")).to_be_hidden()


def test_a_picture_shows_exactly_once_before_and_after_pyplot(lab):
    name = lab.write(
        "vn.illustration('colors')",
        "import matplotlib.pyplot as plt; plt.close(plt.figure())",
        "vn.illustration('colors')",
        "print('done')",
    )
    with lab.open(name) as page:
        expect(page.locator(".jp-OutputArea-output").last).to_have_text("done", timeout=60_000)
        expect(page.locator(".jp-OutputArea-output img")).to_have_count(2)


def test_a_game_shows_in_an_untrusted_notebook(lab):
    name = lab.write()
    notebook = nbformat.read(lab.folder / name, as_version=4)
    notebook.cells[0].outputs = [
        nbformat.v4.new_output("display_data", vn.Game.new(seed=1)._repr_mimebundle_())
    ]
    nbformat.write(notebook, lab.folder / name)
    with lab.open(name, run=False) as page:
        expect(page.locator(".jp-OutputArea-output img")).to_have_js_property("naturalHeight", 412)
