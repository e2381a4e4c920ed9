# A game with no hidden zone that uses all else that a twin must carry.
game("Market", players = (2, 3))

Good = enum("fish", "salt")
stall = zone(cards(rank = range(1, 5), copies = 3), seen_by = EVERYONE)
sold = zone(seen_by = EVERYONE)
town = grid(2, 3, sign = None)
guard = None
tax = variable(0, seen_by = NOBODY)
player(cart = zone(seen_by = EVERYONE), runners = [town[0, 0], town[1, 2]], score = 0)
Lot = combos(combo("set", alike = (1, 2)))

def trade(p):
    answer = ask(p, "Trade",
        action("sell", cards = pick(p.cart, forming = Lot)),
        action("correct", type = one_of(Good), loud = one_of([True, False]), spot = one_of(town)),
        action("give", whom = one_of(others(p)), value = number(1, 2)),
        action("gamble", stake = one_of(("Low", 1), ("High", 5))))
    if answer.action == "sell":
        move(answer.cards, sold)
        p.score += answer.combo.rank
    elif answer.action == "correct":
        answer.spot.sign = answer.type
        guard = answer.spot
        announce("paused", "The guard stops at {round}", round = answer.spot)
    elif answer.action == "give":
        answer.whom.score += answer.value + roll(2)
        p.runners[0] = p.runners[1]
    else:
        p.score += answer.stake * (roll(6) - roll(4))

def main():
    for day in range(3):
        tax = 1000 + roll(1000)
        shuffle(stall)
        for p in players:
            move(stall[0], p.cart)
        for p in players:
            trade(p)
        for p in together(players):
            bid = ask(p, "Bid", action("bid", amount = number(0, 2)))
            p.score += bid.amount
        for p in first_of(players):
            ask(p, "Grab?", action("grab"), action("wait", declines = True))
            p.score += 1
