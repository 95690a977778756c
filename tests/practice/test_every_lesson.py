import inspect

import pytest

from lessons_lib.practice.questions import Choice, Number, Question
from scripts.course import LESSONS, run, shown


def by_name(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@by_name(LESSONS)
def test_every_question_written_for_a_lesson_is_in_it(path):
    written = [q for q in vars(run(path)[1]["practice"]).values() if isinstance(q, Question)]
    assert sorted(q.text for q in written) == sorted(q.text for q in shown(path, Question))


@by_name(LESSONS)
def test_a_choice_has_one_right_answer_and_a_reply_for_each(path):
    for question in shown(path, Choice):
        replies = [question.check(choice) for choice in question.choices]
        assert [reply.verdict for reply in replies].count("right") == 1
        assert len({reply.message for reply in replies}) == len(replies) > 2
        assert question.check(None).verdict == "open"


@by_name(LESSONS[1:])
def test_a_typed_answer_passes_and_each_slip_gets_its_own_reply(path):
    for question in shown(path, Number):

        def typed(value, question=question):
            return f"{value:.1f}" if question.unit else f"{100 * value:.1f}%"

        assert question.hint
        assert question.check(typed(question.answer)).verdict == "right"
        assert len(set(question.slips.values())) == len(question.slips) > 1
        for value, reply in question.slips.items():
            feedback = question.check(typed(value))
            assert (feedback.verdict, feedback.message) == ("wrong", reply)
            rougher = [] if question.unit else [int(100 * value), round(100 * value)]
            for spelling in (f"{value:.6g}", *rougher):
                assert question.check(spelling).verdict == "wrong", (question.text, spelling)


@by_name(LESSONS[1:])
def test_the_exercise_is_open_then_solved_and_names_each_slip(path):
    names = run(path)[1]
    exercise = names["practice"].exercise
    starter = names[exercise.solution.__name__]
    assert inspect.signature(starter) == inspect.signature(exercise.solution)
    assert exercise.judge(starter).verdict == "open"

    pasted = dict(names)
    exec(exercise.source, pasted)
    assert exercise.judge(pasted[starter.__name__]).verdict == "right"

    for slip in exercise.slips:
        feedback = exercise.judge(slip.formula)
        assert feedback.verdict == "wrong"
        assert feedback.message.startswith(slip.reply)

    first = exercise.solution(**exercise.inputs[0])
    assert "same number whatever" in exercise.judge(lambda **_: first).message
