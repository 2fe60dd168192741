"""The routes that bring in what the GM drops on the screen."""

from greffe.cli.web.routes.register import Routes

routes = Routes()
