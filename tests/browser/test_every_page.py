from tests.browser.audit import faults_on
from tests.browser.tour import tour


def test_every_page_is_accessible_in_both_themes_and_fits_a_phone(page, server, built_in):
    assert faults_on(page, tour(page, server, built_in)) == []
