"""Who is on stage in a replay."""

from greffe.projections.recap.formats.frames import frames
from greffe.projections.sessions.episode import Episode
from greffe.replays.storage.opening import open_file
from greffe.replays.storage.reading import Reading


def test_someone_whose_arrival_was_undone_never_has_a_card(hyde):
    hyde.play("add Voss --mental 2 --physique 2 --social 3\n ada m 9\n undo 3")
    with open_file(hyde.path) as source:
        episode = Episode(Reading(source.history), 1)
        assert {len(moment.after.scene.cast) for moment in episode.moments[1:]} == {4}
        steps = frames(episode).data["steps"]
    assert len({slot for step in steps for slot in step.get("slots", ())}) == 4
