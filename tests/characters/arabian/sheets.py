"""A legal assassin, and short ways to vary her."""

from dataclasses import replace

from characters.arabian.rules import advancement, build
from characters.arabian.rules.examples import EXAMPLES
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import Function, Purchase, PurchaseKind
from characters.problems import breaches

# Coordination 3, Constitution 2, Interpersonal 1, Academics 1, Fight 3, Awareness 2
ASSASSIN = EXAMPLES[0].sheet


def assassin(**changes):
    return replace(ASSASSIN, **changes)


def faults(sheet, lists=HOUSE):
    return [problem.message for problem in breaches(build.problems(sheet, lists))]


def rise(function):
    return Purchase(PurchaseKind.FUNCTION, function=Function(function))


def skill(name, function=None):
    function = function or HOUSE.function_of(name)
    return Purchase(
        PurchaseKind.SPECIALIZATION if function else PurchaseKind.VOCATION, name, function
    )


def having_bought(*purchases, sheet=ASSASSIN, experience=500, lists=HOUSE):
    sheet = advancement.award(sheet, experience)
    for purchase in purchases:
        sheet = advancement.buy(sheet, purchase, lists)
    return sheet
