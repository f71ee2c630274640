import pytest

from rules.base.purposes import purpose_keys, same_purpose
from rules.text import key


@pytest.mark.parametrize("other", ["cliff", "The cliff!", "a  cliff"])
def test_a_leading_article_makes_no_difference(other):
    assert same_purpose("the cliff", other)
    assert key(other) in purpose_keys("the cliff")


@pytest.mark.parametrize(
    ("one", "other"), [("way", "away"), ("door", "door A"), ("the", None), ("A", "the")]
)
def test_other_words_do(one, other):
    assert not same_purpose(one, other)


def test_a_purpose_is_stored_under_the_key_of_its_whole_text():
    assert purpose_keys("The cliff")[0] == "thecliff"
