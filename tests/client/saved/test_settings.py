import pytest

from eights_client.saved.settings import Preferences, Settings
from eights_protocol.rules import Rules


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_choices_are_remembered(path):
    choices = {
        "name": 'Zoë "小明" \\',
        "four_colour": True,
        "rules": Rules(preset="party", skip=None),
    }
    Preferences(path).change(**choices)
    assert Preferences(path).now == Settings(**choices)


def test_two_clients_do_not_undo_each_others_choices(path):
    first, second = Preferences(path), Preferences(path)
    first.change(bell=True)
    second.change(sort="rank")
    assert Preferences(path).now == Settings(bell=True, sort="rank")


def test_a_file_as_people_edit_it_is_read(path):
    text = '\ufeffLevel = " Hard "\r\nfour-colour = "yes"\r\n'
    text += '[rules]\r\npreset = "Family"\r\ntarget = "1,000"\r\n'
    path.write_bytes(text.encode())
    rules = Rules(preset="family", target=1000)
    assert Preferences(path).now == Settings(level="hard", four_colour=True, rules=rules)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"name = Ada\n", "not valid TOML. Invalid value (at line 1"),
        (b"seats = 9", "seats: Input should be less than or equal to 7"),
        (b'name = ""', "A name needs at least one visible character"),
        (b"colour = true", "no setting called 'colour'"),
        (b'"\\u001b[2J" = 1', "no setting called '[2j'"),
        (b"[rules]\ntarget = 0", "Target should be greater than or equal to 1"),
        (b"[rules]\nstacking = true", "Stacking needs the draw-two rule"),
        (b'rules = "party"', "belong in a [rules] table"),
        (b"version = 2", "only version 1"),
        ("bell = true".encode("utf-16"), "not saved as UTF-8"),
        (b"x = " + b"[" * 5000, "nests too deeply"),
        (b"#" * 20_000, "at most 16384 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_named_and_left_alone(path, content, problem):
    path.write_bytes(content)
    preferences = Preferences(path)
    assert problem in preferences.problem
    assert str(path) in preferences.problem
    preferences.change(bell=True)
    assert preferences.now == Settings(bell=True)
    assert path.read_bytes() == content


def test_a_choice_that_cannot_be_saved_still_applies(tmp_path):
    preferences = Preferences(tmp_path / "folder" / "settings.toml")
    (tmp_path / "folder").touch()
    preferences.change(bell=True)
    assert preferences.now.bell
    assert "not saved" in preferences.problem
