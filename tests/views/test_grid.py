from lessons_lib.views.grid import Grid


def test_a_row_is_split_on_a_phone_only_if_its_figures_would_not_fit():
    headings = ["Threshold", "0.2", "0.4", "0.6", "0.8"]
    assert not Grid(headings, [["False alarms", "120", "60", "25", "4"]]).is_wide
    assert Grid(headings, [["False alarms", *["120 of 900 (13.3%)"] * 4]]).is_wide
