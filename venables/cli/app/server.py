"""Voilà, with the app's template, and leaving no kernel behind. It takes Voilà's options."""

import os
from pathlib import Path
from typing import Any

from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

_DEFAULTS = {
    "VoilaConfiguration": {"template": "venables"},
    # A page that crashes, or is closed while it loads, cannot ask for its kernel's end. In seconds.
    "MappingKernelManager": {"cull_idle_timeout": 60, "cull_interval": 15},
}


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """To end its kernel, a page must show the XSRF cookie, which Voilà sets only on its login form."""

    async def get(self, path: str | None = None) -> None:
        _ = self.xsrf_token  # reading it sets the cookie
        await super().get(path)


class Server(Voila):  # type: ignore[misc]
    def init_settings(self) -> Any:
        settings = super().init_settings()
        # For browser-open.html, a file that only this user can read.
        settings["voila_jinja2_env"].globals["server"] = self
        return settings

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return [
            (route, PageHandler if handler is TornadoVoilaHandler else handler, *options)
            for route, handler, *options in super().init_handlers()
        ]


if __name__ == "__main__":
    # Voilà looks for its templates in each folder of this path.
    folders = str(Path(__file__).parent), os.environ.get("JUPYTER_PATH")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    Server.launch_instance(config=Config(_DEFAULTS))
