"""A simulated annotator, who sees only the labels of the pool."""

from relwhy.beliefs import Verdict
from relwhy.feedback.answers import GRADES, Answer
from relwhy.feedback.choosing import ask
from relwhy.feedback.combining import combine

BY_SHARE = {share: grade for grade, share in GRADES.items()}


def grade(question, key):
    """The share of the question's pairs for which its conclusion is true, to the nearest quarter."""
    true = [(pair[::-1] if question.reversed else pair) in key[question.relation] for pair in question.pairs]
    return BY_SHARE[round(4 * sum(true) / len(true)) / 4]


def careful(question, key, random):
    return [Answer(question.id, grade(question, key))]


def crowd(question, key, random):
    """Five annotators, each of whom gives any other grade one time in five."""
    right = grade(question, key)
    wrong = [other for other in GRADES if other != right]
    return [Answer(question.id, random.choice(wrong) if random.random() < 0.2 else right, name) for name in "abcde"]


def rounds(beliefs, key, strategy, size, random, annotators=careful):
    """The beliefs after each round of questions, by the calls that `Project.ask` and `Project.answer` make."""
    questions, answers, seed = {}, [], random.randrange(1000)
    while True:
        for question in ask(beliefs, size, strategy, questions.keys(), seed):
            questions[question.id] = question
            answers += annotators(question, key, random)
        agreed = combine(answers).items()
        beliefs = beliefs.updated(Verdict(questions[id_], each.belief, each.weight) for id_, each in agreed)
        yield beliefs
