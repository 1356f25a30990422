import json
from base64 import b64encode

from oga_widgets.plots.moment import Moment
from oga_widgets.widgets import Plane
from oga_widgets.widgets.film import Film
from oga_widgets.widgets.player import STATIC

from .driver import Driver

PAGE = """<!DOCTYPE html><meta charset="utf-8"><link rel="stylesheet" href="{static}/player.css">
<main></main><script src="{static}/player.js"></script><script>
const stored = {stored};
const blob = (text) => new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]);
const ask = async ({{step}}) => ({{...stored[step], image: blob(stored[step].image)}});
createPlayer(document.querySelector("main"), {{ask, listen: () => () => {{}}}});
</script>"""


def test_the_player_takes_stored_frames_from_a_file(visit, tmp_path):
    film = Film(Plane().story())
    progress = {"generation": 0, **film.progress()}
    frames = [film.frame(Moment(n), 1080, 1) for n in range(3)]
    stored = [{"progress": progress, "about": f.about, "image": b64encode(f.image).decode()} for f in frames]
    (tmp_path / "page.html").write_text(PAGE.format(static=STATIC.as_uri(), stored=json.dumps(stored)))
    demo = Driver(visit((tmp_path / "page.html").as_uri()), within="main")
    assert len({demo.picture(), demo.press("ArrowRight", 1), demo.press("ArrowRight", 2)}) == 3
