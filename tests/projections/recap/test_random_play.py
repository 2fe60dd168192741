"""Whatever is played, a recap has every roll once, in its scene, and fights as the sheets do."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import characters, cuts, scenes
from greffe.domain.campaign.mending.corrections import Undo
from greffe.domain.character import Side
from greffe.domain.dystopie import fights, rolls, wounds
from greffe.domain.hyde.joker import SpendJoker
from greffe.projections.recap.formats import html
from greffe.replays.application import campaigns
from greffe.replays.application.roles import EVERYONE, GM
from greffe.replays.application.service import Application
from simulation import World, _move, _preparation

SEEDS = range(4)


def with_a_side(move):
    is_foe = isinstance(move, characters.Add) and move.sheet.npc
    return characters.Add(replace(move.sheet, side=Side.FOE)) if is_foe else move


def twist(table, random):
    """What the simulation lacks: a split party, and more Jokers, late defences and falls."""
    who = random.choice(table.players)
    moves = [cuts.Cut(random.choice("ABC"), (who.id,)), scenes.Leave(who.id), Undo()]
    if table.game == "hyde":
        return random.choice([*moves, SpendJoker(who.id), SpendJoker(who.id)])
    for hit in (one for one in table.players if one.open_attacks):
        against = hit.open_attacks[-1]
        return rolls.Defend(who=hit.id, characteristic="Agilité", skill="Esquive", against=against)
    return random.choice([*moves, wounds.Hurt(who.id, 9), fights.RollInitiative(())])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    def play(game, seed):
        random, path = Random(seed), tmp_path_factory.mktemp("play") / "play.greffe"
        world = World(random_bytes=random.randbytes)
        campaigns.create(path, "Play", game, world)
        with Application(path, world) as application:
            with application.writing():
                for move in _preparation(game, application.table, 0):
                    application.record(GM, with_a_side(move))
                for _ in range(110):
                    table, is_twist = application.table, random.random() < 0.25
                    usual = _move(game, table, application.entries, random)
                    with suppress(Refusal):
                        application.record(GM, twist(table, random) if is_twist else usual)
            recap = application.view(EVERYONE).recap()
            return recap.stories[0], html.render(recap)

    return {game: [play(game, seed) for seed in SEEDS] for game in ("hyde", "dystopie")}


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_every_live_roll_is_told_once_under_its_characters_scene(played, game):
    seen = Counter()
    for story, page in played[game]:
        live = {m.number: m for m in story.episode.live if m.entry.command.is_roll}
        told = [(part, beat) for part in story.sections for beat in part.beats if beat.throws]
        assert sorted(entry for _, beat in told for entry in beat.entries) == sorted(live)
        ids = Counter(map(int, re.findall(r' id="t(\d+)"', page)))
        assert set(ids.values()) == {1}
        assert ids.keys() >= live.keys()
        for part, beat in told:
            table = live[beat.entry].after
            scene = (
                table.scene_of(getattr(live[beat.entry].entry.command, "who", "")) or table.scene
            )
            assert part.title == (scene.title or "Opening")
            seen.update(elsewhere=scene is not table.scene, joined=len(beat.also))
    assert seen["elsewhere"] > 0
    assert seen["joined"] > 0


def test_a_fights_table_equals_the_sheets(played):
    falls = 0
    for story, _page in played["dystopie"]:
        live = story.episode.live
        starts = [n for n, m in enumerate(live) if m.after.fight and not m.before.fight]
        tables = [beat for part in story.sections for beat in part.beats if beat.fighters]
        tables.sort(key=lambda beat: story.episode.places.of(beat.entry))
        for start, beat in zip(starts, tables, strict=True):
            end = [moment.number for moment in live].index(beat.entry)
            dealt, took = Counter(), Counter()
            for moment in live[start : end + 1]:
                for who, was in moment.before.characters.items():
                    harm = max(moment.after.characters[who].damage - was.damage, 0)
                    took[who] += harm
                    if isinstance(moment.entry.command, rolls.Attack):
                        dealt[moment.entry.command.who] += harm
            assert +Counter({row.who: row.dealt for row in beat.fighters}) == +dealt
            assert +Counter({row.who: row.took for row in beat.fighters}) == +took
            for row in beat.fighters:
                character = live[end].after.characters[row.who]
                assert row.side == ("the group" if character.is_player else "opposing side")
                assert row.fate.startswith("down") or not character.is_down
                falls += character.is_down
    assert falls > 0
