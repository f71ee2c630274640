"""Asking a user a question, and taking their one answer."""

from collections.abc import Mapping

from bot.play.requests import ANY_REQUEST, Confirmed, HelpRequest, Request, RollRequest
from bot.play.turn import Turn
from bot.play.views import Action, Notice, Offer
from bot.store.tables import Prompt
from rules.check import Question
from rules.errors import Refusal


def ask(turn: Turn, text: str, answers: Mapping[str, Request]) -> Notice:
    stored = tuple(answer.model_dump(mode="json", exclude_none=True) for answer in answers.values())
    prompt = Prompt(id=turn.new_id(), table_id=turn.table_id, user_id=turn.user, answers=stored)
    turn.store.put(prompt)
    offers = (Offer(Action.ANSWER, (prompt.id, str(n)), label) for n, label in enumerate(answers))
    return Notice(text, private=True, offers=tuple(offers))


def confirm(turn: Turn, text: str, label: str, request: Request) -> Notice:
    return ask(turn, text, {label: request, "Cancel": Confirmed(kind="nothing")})


def ask_roller(turn: Turn, question: Question, request: RollRequest | HelpRequest) -> Notice:
    answers = {
        label: request.but(check=request.check.but(**changes))
        for label, changes in question.answers.items()
    }
    return ask(turn, question.text, answers)


def take_answer(turn: Turn, prompt_id: str, number: int) -> Request:
    prompt = turn.store.get(Prompt, prompt_id)
    if prompt is None:
        raise Refusal("That question has been answered, or belongs to a scene that has ended.")
    if prompt.user_id != turn.user:
        raise Refusal("That question is for someone else.")
    turn.store.discard(prompt)
    return ANY_REQUEST.validate_python(prompt.answers[number])
