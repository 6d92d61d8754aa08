import re

import pytest

from app.web.search import matches

SPELLINGS = (
    "normalisation/normalization optimiser/optimizer analyse/analyze neighbours/neighbors centre/center "
    "centred/centered centring/centering metres/meters labelled/labeled modelling/modeling analogue/analog "
    "greyscale/grayscale defence/defense naïve/naive Müller/MULLER Straße/STRASSE"
)


@pytest.mark.parametrize("pair", SPELLINGS.split())
def test_either_spelling_finds_the_other_even_half_typed(pair):
    for typed, written in (pair.split("/"), pair.split("/")[::-1]):
        assert matches(typed.upper(), f"On {written}, again")
        assert all(matches(typed[:length], typed) for length in range(len(typed)))


def test_every_word_must_be_there_in_any_order():
    assert matches("Ada Lovelace", "Lovelace, Ada") and matches("Lovelace, Ada", "Ada Lovelace")
    assert not matches("Ada Byron", "Lovelace, Ada")
    assert not matches("four", "for") and not matches("center", "centroid")


@pytest.mark.parametrize(("american", "british"), [("normalization", "normalisation"), ("OPTIMIZER", "optimiser")])
def test_the_catalogue_is_searched_in_either_spelling(guest, american, british):
    found = [guest.get("/", params={"q": word}).text.partition('id="listing"')[2] for word in (american, british)]
    assert found[0] == found[1] and "/exercises/" in found[0]


def test_a_tracks_title_finds_all_its_exercises(guest):
    found = [guest.get("/", params=asked).text for asked in ({"q": "optimizers"}, {"track": "optimisers"})]
    by_title, in_track = (set(re.findall(r'<li><a href="/exercises/([^"]+)', page)) for page in found)
    assert by_title >= in_track != set()
