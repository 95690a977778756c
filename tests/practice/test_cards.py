from lessons_lib.practice import lesson01
from lessons_lib.practice.cards import QuestionCard


def test_a_reply_does_not_outlive_the_choice_it_was_for():
    card = QuestionCard(lesson01.name_the_outcome)
    card.answer.value = "A false negative"
    card.button.click()
    assert "Not yet" in card.reply.value
    card.answer.value = "A false positive"
    assert card.reply.value == ""
    card.button.click()
    assert "Right" in card.reply.value


def test_a_typed_answer_is_checked_on_enter():
    card = QuestionCard(lesson01.other_layout)
    card.answer.value = "90"
    assert "Go by the labels" in card.reply.value


def test_a_prediction_locks_once_made_and_folds_the_answer_away():
    card = QuestionCard(lesson01.prediction)
    card.button.click()
    assert not card.answer.disabled
    card.answer.index = 0
    card.button.click()
    visible, folded = card.reply.value.split("<details")
    assert card.answer.disabled
    assert "cannot say" in folded
    assert "cannot say" not in visible
