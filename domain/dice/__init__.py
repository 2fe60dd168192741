"""Dice: where faces come from, how they are written and proved, and their chances."""
