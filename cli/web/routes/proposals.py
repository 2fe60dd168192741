"""The routes by which a player proposes a sheet, and the GM answers."""

from greffe.cli.web.routes.register import Routes

routes = Routes()
