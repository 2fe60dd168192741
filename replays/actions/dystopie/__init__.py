"""The actions of Dystopie, which are all commands of its rules."""

from greffe.domain.dystopie.game import GAME

ACTIONS = GAME.commands
