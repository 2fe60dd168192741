"""What a seat sends and what it is served, with no server between."""

from greffe.cli.terminal.dispatch.lookup import inner_order
from greffe.cli.terminal.parsing import words
from greffe.replays.application.roles import Everyone, Seat
from greffe.replays.application.service import Application


def send(gm, who, line, nonce):
    with Application(gm.path, gm.world) as application, application.writing() as scope:
        application.record(Seat(who), inner_order(scope, words.split(line)), nonce=nonce)


def log_lines(gm, after=0):
    with Application(gm.path) as application:
        return list(application.view(Everyone()).log_lines(after))
