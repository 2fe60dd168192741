"""The recap as Markdown, in blocks that a chat message can also be cut between."""

import re
from collections.abc import Iterator, Mapping

from greffe.projections.recap.beats import Beat, Kind, Throw
from greffe.projections.recap.model import Recap, Section, SessionRecap
from greffe.projections.text.language import _, labelled, quoted
from greffe.projections.text.lines import dotted, harmless
from greffe.projections.wording.entries import captioned

# An address keeps the brackets that it opens itself, as Wikipedia's do.
_PLAIN = r"[^\s<>`\\\"«»“”()]"
_BRACKETS = rf"\({_PLAIN}*\)"
# CommonMark's signs, and those of Obsidian, GitHub and Discord: tags, maths, comments, spoilers.
_SIGNS = re.compile(
    rf"(?P<address>\bhttps?://(?:{_PLAIN}|{_BRACKETS})*(?:[\w/=#]|{_BRACKETS}))"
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
    def __init__(self, entities: Mapping[str, str], blank: str = "") -> None:
        """`blank` is written on a quote's empty lines."""
        self._entities = entities
        self._blank = blank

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
            seals = "  \n".join(labelled(label, f"`{value}`") for label, value in story.seals)
            yield [f"## {_('Proofs')}", seals]

    def inline(self, text: str) -> str:
        return escape(" ".join(harmless(text).split("\n")), self._entities)

    def _section(self, section: Section) -> list[str]:
        blocks = [f"## {self.inline(section.title)}"]
        if section.lead:
            blocks.append(f"*{self.inline(section.lead)}*")
        if not section.listed:
            return blocks + [self._block(block) for block in section.blocks]
        if [beat.kind for beat in section.beats] == [Kind.NOTE]:
            return [*blocks, self._told(section.beats[0], "")]
        return [*blocks, self._list(section.beats)]

    def _list(self, beats: list[Beat]) -> str:
        return "\n".join(f"- {self._told(beat, '  ')}" for beat in beats)

    def _block(self, block: list[Beat]) -> str:
        beat = block[0]
        match beat.kind:
            case Kind.MINOR:
                return self._list(block)
            case Kind.QUOTE:
                said = captioned(beat.text and quoted(beat.words), beat.picture)
                lines = self._lines(escape(said, self._entities), "> ")
                return f"> {lines}  \n> — {self.inline(dotted(beat.label, *beat.remarks))}"
            case Kind.REVEAL | Kind.SECRET:
                return f"> {self._told(beat, '> ')}"
            case Kind.NOTE if beat.is_letter:
                return f"> {self._told(beat, '> ')}"
            case Kind.TURN:
                return "  \n".join([f"**{self.inline(beat.text)}**", *self._remarks(beat)])
            case Kind.FIGHT:
                rows = (
                    f"- **{self.inline(row.name)}** · {self.inline(row.figures)}"
                    for row in beat.fighters
                )
                return "\n".join([f"**{self.inline(beat.text)}**", *rows])
            case Kind.BREAK | Kind.ROUND:
                return f"### {self.inline(beat.text)}"
            case _:
                return self._told(beat, "")

    def _told(self, beat: Beat, margin: str) -> str:
        kinds = dotted(beat.picture and _("A picture"), beat.is_letter and _("A letter"))
        text = dotted(kinds and f"*{kinds}*", self._lines(self._emphasised(beat), margin))
        label = beat.label and f"**{self.inline(beat.label)}**"
        lines = (
            " — ".join(filter(None, (label, text))),
            *map(self._throw, beat.throws),
            *(self._lines(self.inline(str(move)), margin) for move in beat.moves),
            *self._remarks(beat),
        )
        return f"  \n{margin}".join(filter(None, lines))

    def _throw(self, throw: Throw) -> str:
        roll = throw.roll
        what = dotted(roll.name and f"**{self.inline(roll.name)}**", self.inline(throw.what))
        dice = roll.dice and f"`{' '.join(map(str, roll.dice))}`"
        outcome = throw.outcome and f"**{self.inline(throw.outcome)}**"
        shown = " ".join(filter(None, (dice or "—", outcome)))
        return dotted(f"{self._lines(what, '')} {shown}", self.inline(throw.detail))

    def _remarks(self, beat: Beat) -> list[str]:
        return [f"*{self.inline(remark)}*" for remark in beat.remarks]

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
        empty = margin + self._blank if self._blank and margin.strip() else margin.rstrip()
        gap = f"\n{empty}\n{margin}"
        return gap.join(paragraph.replace("\n", f"  \n{margin}") for paragraph in paragraphs)
