"""The recap as Markdown, in blocks that a chat message can also be cut between."""

import re
from collections.abc import Iterator, Mapping

from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.model import Recap, Section, SessionRecap
from greffe.projections.text.language import _, labelled, quoted
from greffe.projections.text.lines import dotted, harmless
from greffe.projections.wording.entries import captioned

# CommonMark's signs, and those of Obsidian, GitHub and Discord: tags, maths, comments, spoilers.
_SIGNS = re.compile(
    r"(?P<address>\bhttps?://[^\s<>`\\\"«»“”]*[\w/=#])"
    r"|(?P<wikilink>(?<!!)\[\[(?:[^\W_]|[ '’,./#|-])+\]\](?![(\[]))"
    r"|[\\`*_\[\]#|~$^<>{}]|(?<==)=|=(?==)|(?<=%)%|%(?=%)|&(?=#?\w+;)"
)
# An address that holds one of these is safe only between angle brackets.
_ACTIVE_IN_AN_ADDRESS = re.compile(r"[*\[\]|$^{}]|~~|==|%%|&#?\w+;|(?<![^\W_])_|_(?![^\W_])")
_LINE_STARTS = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])", re.MULTILINE)
# Not every wiki honours a backslash before an HTML tag, but all honour an entity.
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_MENTIONS = re.compile(r"@(?=everyone|here|[!&]?\d)")


def escape(text: str, entities: Mapping[str, str]) -> str:
    """Users' text, with nothing left in it that Markdown or a chat would act on.

    Its paragraphs, its addresses and its wikilinks stay as they were written.
    """
    lines = "\n".join(line.strip() for line in harmless(text).split("\n"))

    def escaped(found: re.Match[str]) -> str:
        if found["address"]:
            address = _MENTIONS.sub("%40", found[0])
            return f"<{address}>" if _ACTIVE_IN_AN_ADDRESS.search(address) else address
        return found["wikilink"] or entities.get(found[0], f"\\{found[0]}")

    paragraphs = re.sub("\n{3,}", "\n\n", lines).strip()
    return _MENTIONS.sub("@\u200b", _SIGNS.sub(escaped, paragraphs))


def render(recap: Recap) -> str:
    writer = Writer(_ENTITIES)
    parts = [part for story in recap.stories for part in writer.parts(recap, story)]
    if len(recap.stories) > 1:
        contents = "\n".join(f"- {writer.inline(story.heading)}" for story in recap.stories)
        parts.insert(0, [f"# {writer.inline(recap.campaign)}", contents])
    notice = [f"> **{writer.inline(recap.notice)}**"] if recap.notice else []
    return "\n\n".join([*notice, *(block for part in parts for block in part), *notice]) + "\n"


class Writer:
    def __init__(self, entities: Mapping[str, str]) -> None:
        self._entities = entities

    def parts(self, recap: Recap, story: SessionRecap) -> Iterator[list[str]]:
        """The blocks of each part of a story: its title, a scene, a list."""
        byline = dotted(recap.campaign, recap.game_title, story.byline)
        yield [f"# {self.inline(story.heading)}", f"*{self.inline(byline)}*"]
        yield from map(self._section, story.sections)
        if story.standing:
            cards = (
                f"- **{self.inline(s.card.name)}** · {self.inline(s.card.standing)}"
                + (f" ({self.inline(', '.join(s.tally))})" if s.tally else "")
                for s in story.standing
            )
            yield [f"## {story.standing_title}", "\n".join(cards)]
        yield from map(self._section, story.closing)
        if story.seals:
            yield ["  \n".join(labelled(label, f"`{value}`") for label, value in story.seals)]

    def inline(self, text: str) -> str:
        return escape(" ".join(harmless(text).split("\n")), self._entities)

    def _section(self, section: Section) -> list[str]:
        blocks = [f"## {self.inline(section.title)}"]
        if section.lead:
            blocks.append(f"*{self.inline(section.lead)}*")
        if section.listed:
            return [*blocks, "\n".join(f"- {self._told(beat, '  ')}" for beat in section.beats)]
        return blocks + [self._paragraph(beat) for beat in section.beats]

    def _paragraph(self, beat: Beat) -> str:
        match beat.kind:
            case Kind.QUOTE:
                said = captioned(beat.text and quoted(beat.words), beat.picture)
                lines = self._lines(escape(said, self._entities), "> ")
                return f"> {lines}  \n> — {self.inline(beat.label)}"
            case Kind.REVEAL | Kind.SECRET:
                return f"> {self._told(beat, '> ')}"
            case Kind.NOTE if beat.is_letter:
                return f"> {self._told(beat, '> ')}"
            case Kind.TURN:
                return f"**{self.inline(beat.text)}**"
            case Kind.BREAK:
                return f"### {self.inline(beat.text)}"
            case _:
                return self._told(beat, "")

    def _told(self, beat: Beat, margin: str) -> str:
        kinds = dotted(beat.picture and _("A picture"), beat.is_letter and _("A letter"))
        text = dotted(kinds and f"*{kinds}*", self._lines(self._emphasised(beat), margin))
        if beat.label:
            text = f"**{self.inline(beat.label)}** — {text}"
        if roll := beat.roll:
            dice = " ".join(map(str, roll.dice))
            text += f" `{dice}` *{self.inline(f'{roll.sum} · №{beat.entry}'.lstrip(' ·'))}*"
        return text

    def _emphasised(self, beat: Beat) -> str:
        """A scenario's own signs are never passed on: its emphasis is written anew."""
        if not beat.markdown:
            return escape(beat.text, self._entities)
        text = ""
        for run in beat.runs:
            signs, words = "*" * (2 * run.strong + run.em), run.text.strip()
            marked = f"{signs}{escape(words, self._entities)}{signs}"
            text += run.text.replace(words, marked, 1) if words else run.text
        # Two runs may spell a mention between them.
        return _MENTIONS.sub("@\u200b", text)

    def _lines(self, escaped: str, margin: str) -> str:
        paragraphs = _LINE_STARTS.sub(r"\1\\\2", escaped).split("\n\n")
        gap = f"\n{margin.rstrip()}\n{margin}"
        return gap.join(paragraph.replace("\n", f"  \n{margin}") for paragraph in paragraphs)
