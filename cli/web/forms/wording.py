"""What a form calls each verb and each of its blanks, where the terminal's word would not do."""

from greffe.cli.terminal.parsing.verb import Verb
from greffe.projections.text.language import N_, _, as_typed

TITLES = {
    "session start": N_("Start the session"),
    "session end": N_("End the session"),
    "scene": N_("New scene"),
    "cut": N_("Split the party"),
    "enter": N_("Bring into the scene"),
    "leave": N_("Take out of the scene"),
    "absent": N_("Absent from now on"),
    "chapter end": N_("End the chapter"),
    "scenario": N_("New scenario"),
    "word": N_("Mix a word into the dice"),
    "rules": N_("Change a house rule"),
    "note": N_("Write a note"),
    "summary": N_("Sum the session up"),
    "send": N_("Send a prepared whisper"),
    "reword": N_("Reword"),
    "retract": N_("Retract"),
    "dice": N_("Other dice"),
    "roll": N_("Make a test"),
    "call": N_("Call for it"),
    "answer": N_("Roll what was called"),
    "decline": N_("Withdraw a call"),
    "introduce": N_("Introduce"),
    "mark": N_("Add a mark"),
    "unmark": N_("Remove a mark"),
    "counter": N_("Move a counter"),
    "reveal": N_("Reveal"),
    "undo": N_("Undo"),
    "amend": N_("Amend"),
    "strike": N_("Take back for good"),
    "dispute": N_("Record a dispute"),
    "verdict": N_("Give the verdict"),
    "unseat": N_("Unseat"),
    "add": N_("New character"),
    "edit": N_("Change the sheet"),
}

_LABELS = {
    "--dd": N_("Difficulty"),
    "--vs": N_("Against"),
    "--using": N_("Using"),
    "--adv": N_("Advantage"),
    "--dis": N_("Disadvantage"),
    "--dice": N_("Physical dice"),
    "--for": N_("What for?"),
    "--npc": N_("Adversary"),
    "--open": N_("Show players the whole sheet"),
    "--to": N_("Whisper to"),
    "--quote": N_("Said by"),
    "--as": N_("Under the name"),
    "--gm": N_("Show me the result"),
    "--count": N_("How many"),
    "--fixes": N_("Puts right entry"),
    "--after": N_("Told after entry"),
    "--need": N_("Successes needed"),
    "--edge": N_("Die for good play"),
    "--extra": N_("Extra dice"),
    "--drop": N_("Take off the sheet"),
    "--visible": N_("How it is worn"),
    "N": N_("Number of the entry"),
    "SN": N_("Number of the note"),
    "N/SN": N_("Number of the entry or note"),
    "WHO/N/SN": N_("Character, entry or note"),
    "upheld|overturned": N_("The entry is"),
    "simple|complex": N_("Action"),
    "EXPR": N_("Dice"),
}

# Where the help speaks of the terminal.
_PURPOSES = {
    "session start": N_("To pick up the last scene as it was left, press Resume."),
    "session end": N_("The recap is then ready, under Afterwards."),
    "introduce": N_(
        "The players get what is shown below. Each number is sealed until the dice use it."
    ),
    "roll": N_("Roll it yourself, or call for it from the player's phone."),
}
_EXAMPLES = {
    "--physical": N_("Agility=3"),
    "--mental": N_("Nerve=2"),
    "--skill": N_("Shooting=6"),
    "--weapon": N_("Pistol=3"),
}


def label(syntax: str) -> str:
    """For an option or a placeholder."""
    if syntax in _LABELS:
        return _(_LABELS[syntax])
    return as_typed(syntax).lstrip("-").replace("-", " ").capitalize()


def example(option: str, metavar: str) -> str:
    """For a field that takes a name and a number on each line."""
    return _(_EXAMPLES.get(option, N_("Name=2"))) if "=" in metavar else ""


def value(word: str) -> str:
    return as_typed(word).lstrip("-").capitalize()


def purpose(verb: Verb) -> str:
    """The first sentence of its help. Those after it are about typing."""
    if verb.name in _PURPOSES:
        return _(_PURPOSES[verb.name])
    first, stop, _rest = _(verb.summary).partition(". ")
    return first + stop.strip()
