"""The upload control's defaults and choices, without a browser."""

from io import BytesIO

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.io import wavfile

import oga_widgets as ow
from oga_widgets import widgets as w
from oga_widgets.player.records import numbers, script
from oga_widgets.player.upload import File, Upload
from oga_widgets.plots.moment import Moment


def give(box, content, name="data.csv"):
    content = content if isinstance(content, bytes) else content.encode()
    box.take(File(name, len(content), content))
    return box.preview.view


def listed(box):
    return box.used, box.refused, box.preview.view.get("using")


@pytest.mark.parametrize(
    ("content", "signal", "note"),
    [
        ("t,y\n1,5.5\n2,4\n3,7\n", [5.5, 4, 7], "Column 1 rises, so it is taken as the time"),
        ("day,t,a,b\nMon,1,5.5,0\nTue,2,4,0\n", [5.5, 4], "Skipped: 1 header row; column 1"),
        ("left,right\n2,5.5\n1,4\n", [2, 1], "so column 1 is taken"),
        ("9.5,1\n\n8,2\n7,3\n6,4\n5,5\n", [9.5, 8, 7], "may have 3 samples"),
        ("9.5,8,7,6,5", [9.5, 8, 7], "may have 3 samples"),
    ],
)
def test_a_default_is_stated_and_can_be_repeated(tmp_path, content, signal, note):
    box = Upload("Signal", longest=3).widget(None)
    assert note in " ".join(give(box, content)["notes"])
    assert_array_equal(box.value.array, signal)
    (tmp_path / "data.csv").write_text(content)
    assert_array_equal(ow.read_table(tmp_path / "data.csv", **box.value.choices.made()), signal)


def test_a_stretch_past_the_end_stays_in_the_boxes_and_silence_is_named():
    box = Upload("Signal", longest=3).widget(None)
    assert "is zero" in " ".join(give(box, "y\n0\n0\n0\n6\n5\n")["notes"])
    box.choose(rows=(5, 9))
    assert "from 5 to 6, not 9" in box.preview.view["problem"]
    assert (box.preview.view["stretch"], "outline" in box.preview.view) == ((5, 9), True)
    box.choose(rows=(5, 6))
    assert_array_equal(box.value.array, [6, 5])


def test_a_gap_in_the_signal_does_not_offer_the_time_in_its_place():
    answers = give(Upload("Signal", longest=9).widget(None), "t,y\n1,5.5\n2,NA\n3,7\n")["answers"]
    assert [answer["text"] for answer in answers] == ["Stop before it", "Start after it"]


def test_a_bad_choice_keeps_the_file_and_the_last_reading():
    box = Upload("Signal", longest=3).widget(None)
    give(box, "9\n8\n7\n6\n5\n")
    for choice, cause in ({"rows": (1, 5)}, "the limit is 3"), ({"header_rows": -1}, "at least 0"):
        box.choose(**choice)
        assert cause in box.preview.view["problem"]
        assert_array_equal(box.value.array, [9, 8, 7])
    box.choose(rows=(4, None))
    assert_array_equal(box.value.array, [6, 5])


def test_the_exported_script_repeats_the_choices(tmp_path, monkeypatch, capsys):
    demo, sound = w.Demo(w.Own(steps=2)), np.random.default_rng(0).integers(-9000, 9000, (30_000, 2), np.int16)
    wavfile.write(file := BytesIO(), 8000, sound)
    view = give(demo.inputs["signal"], file.getvalue(), "it's.wav")
    assert view["using"].endswith("rows 1 to 20,000 (0.000 s to 2.500 s).")
    demo.inputs["signal"].choose(column=2, rows=(25_001, None))
    assert demo.settings.signal.rate == 8000
    monkeypatch.chdir(tmp_path)
    (tmp_path / "it's.wav").write_bytes(file.getvalue())
    assert_array_equal(demo.settings.signal.array, sound[25_000:, 1] / 2**15)
    exec(script(demo.settings), {})
    assert capsys.readouterr().out == numbers(demo.settings.story())


@pytest.mark.parametrize(("name", "content"), [("signal", "1,5\n2,5\n"), ("matrix", "1.5,2\n3,4\n")])
def test_a_refused_file_holds_up_no_other_setting(name, content):
    demo = w.Demo(w.Own())
    give(demo.inputs[name], content)
    demo.inputs["steps"].value = 3
    assert demo.settings == w.Own(steps=3)
    assert demo.inputs[name].preview.view["name"] == "data.csv"
    assert ("no signal yet" in demo.messages["matrix"].value) == (name == "matrix")
    assert listed(demo.inputs[name]) == ("", "data.csv", None)


def test_the_file_in_use_is_listed_apart_from_a_refused_one():
    demo = w.Demo(w.Own())
    signal, matrix = demo.inputs["signal"], demo.inputs["matrix"]
    give(signal, "5\n4\n3\n", "three.csv")
    give(matrix, "1.5,2\n3,4\n5,7\n")
    in_use = listed(signal)
    assert in_use[:2] == ("three.csv", "")
    for content in "5\n4\n", "5\n4\nfour\n3\n":
        give(signal, content, "other.csv")
        demo.inputs["steps"].value += 1
        assert listed(signal) == ("three.csv", "other.csv", None)
    matrix.remove()
    assert (demo.settings.signal.name, demo.settings.matrix, demo.settings.steps) == ("three.csv", None, 14)
    signal.discard()
    assert listed(signal) == in_use
    signal.choose(rows=(1, 9))
    assert listed(signal) == ("three.csv", "the new reading of three.csv", None)
    assert not any(message.value for message in demo.messages.values())


def test_two_files_that_only_fit_each_other_replace_the_two_in_use():
    demo = w.Demo(w.Own(signal=np.ones(3), matrix=np.eye(3)))
    give(demo.inputs["signal"], "5\n4\n", "y.csv")
    assert "does not use this entry yet" in demo.messages["signal"].value
    give(demo.inputs["matrix"], "1.5,2\n3,4\n", "A.csv")
    assert [listed(demo.inputs[name])[:2] for name in ("signal", "matrix")] == [("y.csv", ""), ("A.csv", "")]
    assert_array_equal(demo.settings.signal.array, [5, 4])


def test_a_scene_brings_back_the_reading_that_the_picture_shows():
    demo = w.Demo(w.Own())
    give(demo.inputs["signal"], "5\n4\n3\n")
    give(demo.inputs["matrix"], "1.5,2\n3,4\n5,7\n")
    demo.inputs["signal"].choose(rows=(1, 2))
    assert "the signal has 2" in demo.messages["matrix"].value
    demo.state.open(demo.state.scenes[0])
    assert demo.inputs["signal"].preview.view["stretch"] == (1, 3)
    demo.inputs["matrix"].remove()
    assert (demo.settings.matrix, demo.inputs["matrix"].preview.view) == (None, {})


def test_an_array_needs_no_file():
    demo = w.Demo(w.Own(signal=np.array([[1, 5.5], [2, 4], [3, 7]])))
    assert "Your signal has 3 rows" in demo.state.frames.story.caption(Moment(0))
    assert demo.inputs["signal"].preview.view == {}
