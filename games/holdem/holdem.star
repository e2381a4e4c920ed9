game("Texas Hold'em", players = (2, 9),
     description = "No-limit poker: make the best five of seven cards, or bet until everyone else folds.")

Suit = enum("clubs", "diamonds", "hearts", "spades")
Rank = enum("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
Category = enum("high card", "one pair", "two pair", "three of a kind", "straight", "flush", "full house",
                "four of a kind", "straight flush")
HANDS = option("Hands", [1, 5, 10, 25, 100], default = 10)
CHIPS = option("Starting chips", [40, 100, 200, 1000], default = 200)
SMALL_BLIND = 1
BIG_BLIND = 2

deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY, layout = "none")
community = zone(seen_by = EVERYONE, layout = "row")
muck = zone(seen_by = NOBODY, layout = "none")
player(
    hand = zone(seen_by = OWNER),
    chips = variable(CHIPS, layout = "chips"),
    bet = variable(0, layout = "chips"),  # in this round of betting
    paid = variable(0, layout = "none"),  # their part of the pot, from earlier rounds
    acted = variable(False, layout = "none"),
    out = False,
    score = variable(0, layout = "none"))
hand_number = 0
button = None
pot = variable(0, layout = "chips")
high_bet = variable(0, layout = "none")
least_raise = variable(BIG_BLIND, layout = "none")

# Ranking hands

def arrange(cards):
    """Puts cards in the order in which they break ties: larger sets first, then higher ranks."""
    five = sorted(cards, key = lambda c: len([d for d in cards if d.rank == c.rank]) * 13 + int(c.rank), reverse = True)
    if is_wheel(five):  # the ace is low
        return five[1:] + five[:1]
    return five

def count_ranks(five):
    return len(unique([c.rank for c in five]))

def is_wheel(five):
    return five[0].rank == "A" and five[1].rank == "5" and count_ranks(five) == 5

def category(five):
    """Names five arranged cards."""
    ranks = count_ranks(five)
    if ranks == 2:
        return Category("four of a kind" if five[0].rank == five[3].rank else "full house")
    if ranks == 3:
        return Category("three of a kind" if five[0].rank == five[2].rank else "two pair")
    if ranks == 4:
        return Category("one pair")
    straight = five[4].rank == "A" or five[4].rank + 4 == five[0].rank
    if all([c.suit == five[0].suit for c in five]):
        return Category("straight flush" if straight else "flush")
    return Category("straight" if straight else "high card")

def strength(cards):
    """Gives five cards a number, which is higher for a better hand and equal for a tie."""
    five = arrange(cards)
    worth = int(category(five))
    for c in five:
        worth = worth * 13 + int(c.rank)
    return worth

def best_five(p):
    return arrange(max(subsets(p.hand + community, 5), key = strength))

# Betting

def contenders():
    """Those who have not folded, from the button's left."""
    return [p for p in around(button + 1) if p.hand]

def put_in(p, amount):
    amount = min(amount, p.chips)
    p.chips -= amount
    p.bet += amount
    if p.chips == 0:
        announce("all_in", "{who} is all in for {amount}", who = p, amount = p.bet)

def post_blind(p, amount):
    announce("blind", "{who} posts a blind of {amount}", who = p, amount = min(amount, p.chips))
    put_in(p, amount)

def must_act(p):
    if not p.hand or p.chips == 0:
        return False
    if any([q.hand and q.chips > 0 for q in others(p)]):
        return not p.acted or p.bet < high_bet
    return any([q.bet > p.bet for q in others(p)])

def may_raise(p):
    # Short all-ins reopen the betting only once they add up to a full raise.
    reopened = not p.acted or high_bet - p.bet >= least_raise
    can_be_called = any([q.hand and q.bet + q.chips > high_bet for q in others(p)])
    return reopened and can_be_called and p.bet + p.chips > high_bet

def bet_to(p, amount):
    least_raise = max(least_raise, amount - high_bet)
    high_bet = max(high_bet, amount)
    put_in(p, high_bet - p.bet)

def act(p):
    most = p.bet + p.chips
    least = min(high_bet + least_raise, most)
    if p.bet < high_bet:
        reply = ask(p, "It costs {cost} to call",
            action("fold"),
            action("call"),
            action("raise to", amount = number(least, most), when = may_raise(p)),
            default = "fold", cost = min(high_bet, most) - p.bet)
        if reply.action == "fold":
            move(p.hand, muck)
        else:
            bet_to(p, high_bet if reply.action == "call" else reply.amount)
    else:
        opening = ask(p, "You may check",
            action("check"),
            action("bet", amount = number(least, most), when = high_bet == 0),
            action("raise to", amount = number(least, most), when = high_bet > 0 and may_raise(p)),
            default = "check")
        if opening.action != "check":
            bet_to(p, opening.amount)
    p.acted = True

def return_uncalled_bet():
    p = max(players, key = lambda q: q.bet)
    uncalled = p.bet - max([q.bet for q in others(p)])
    if uncalled > 0:
        announce("uncalled", "{who} takes back {amount} that nobody called", who = p, amount = uncalled)
        p.bet -= uncalled
        p.chips += uncalled

def betting_round(p):
    while len(contenders()) > 1 and any([must_act(q) for q in players]):
        if must_act(p):
            act(p)
        p += 1
    return_uncalled_bet()
    for q in players:
        pot += q.bet
        q.paid += q.bet
        q.bet, q.acted = 0, False
    high_bet, least_raise = 0, BIG_BLIND

# Paying out

def take_pot(level):
    """Takes up to `level` chips of each player's part of the pot."""
    amount = 0
    for p in players:
        part = min(p.paid, level)
        p.paid -= part
        amount += part
    pot -= amount
    return amount

def share(amount, winners, side_pot):
    odd_chips = amount % len(winners)
    for p in winners:
        won = amount // len(winners) + int(p in winners[:odd_chips])
        p.chips += won
        if side_pot:
            announce("side_pot", "{who} wins {amount} from a side pot", who = p, amount = won)
        else:
            announce("pot", "{who} wins {amount}", who = p, amount = won)

def showdown():
    strengths = [0] * len(players)
    for p in contenders():
        five = best_five(p)
        strengths[p] = strength(five)
        reveal(p.hand)
        announce("show", "{who} has {category}: {cards}", who = p, category = category(five), cards = five)
    side_pot = False
    while pot > 0:
        eligible = [p for p in contenders() if p.paid > 0]
        best = max([strengths[p] for p in eligible])
        share(take_pot(min([p.paid for p in eligible])), [p for p in eligible if strengths[p] == best], side_pot)
        side_pot = True

# The match

def still_in():
    return [p for p in players if not p.out]

def play_hand(big_blind):
    small_blind = big_blind - 1
    button = small_blind if len(still_in()) == 2 else small_blind - 1
    announce("hand", "Hand {number}: {who} has the button", number = hand_number, who = button)
    shuffle(deck)
    deal(deck, 2)
    post_blind(small_blind, SMALL_BLIND)
    post_blind(big_blind, BIG_BLIND)
    high_bet = BIG_BLIND
    betting_round(big_blind + 1)
    for count in [3, 1, 1]:  # the flop, the turn and the river
        if len(contenders()) > 1:
            move(deck[:count], community)
            betting_round(button + 1)
    if len(contenders()) > 1:
        showdown()
    else:
        share(take_pot(pot), contenders(), False)

def count_chips():
    for p in still_in():
        p.score = p.chips - CHIPS
        if p.chips == 0:
            announce("out", "{who} is out of chips", who = p)
            p.out = True

def clear_table():
    if len([p for p in players if p.hand]) > 1:  # a showdown stays on the table until everyone has seen it
        for p in together(still_in()):
            ask(p, "Ready for the next hand?", action("ready"), seconds = 10)
    move(all_cards - deck, deck)

def main():
    first_button = players[roll(len(players)) - 1]
    big_blind = first_button + (1 if len(players) == 2 else 2)
    while True:
        hand_number += 1
        play_hand(big_blind)
        count_chips()
        if hand_number == HANDS or len(still_in()) == 1:
            return
        clear_table()
        big_blind += 1

translate("en", {"hand_number": "Hand"})

translate("zh", {
    "Texas Hold'em": "德州扑克",
    "No-limit poker: make the best five of seven cards, or bet until everyone else folds.":
        "无限注扑克：从七张牌里凑出最大的五张，或者下注逼所有对手弃牌。",
    "Hands": "手数", "Starting chips": "起始筹码",
    "high card": "高牌", "one pair": "一对", "two pair": "两对", "three of a kind": "三条", "straight": "顺子",
    "flush": "同花", "full house": "葫芦", "four of a kind": "四条", "straight flush": "同花顺",
    "community": "公共牌", "muck": "弃牌堆", "chips": "筹码", "paid": "已入底池", "acted": "已行动", "out": "出局",
    "hand_number": "当前手数", "button": "庄位", "pot": "底池", "high_bet": "当前注额", "least_raise": "最小加注额",
    "fold": "弃牌", "check": "过牌", "call": "跟注", "bet": "下注", "raise to": "加注到", "amount": "数额",
    "ready": "继续",
    "It costs {cost} to call": "跟注需要 {cost}",
    "You may check": "轮到你了，可以过牌",
    "Ready for the next hand?": "开始下一手？",
    "Hand {number}: {who} has the button": "第 {number} 手：{who} 在庄位",
    "{who} posts a blind of {amount}": "{who} 下盲注 {amount}",
    "{who} is all in for {amount}": "{who} 全下，共 {amount}",
    "{who} takes back {amount} that nobody called": "{who} 收回无人跟注的 {amount}",
    "{who} has {category}: {cards}": "{who} 亮出{category}：{cards}",
    "{who} wins {amount}": "{who} 赢得 {amount}",
    "{who} wins {amount} from a side pot": "{who} 从边池赢得 {amount}",
    "{who} is out of chips": "{who} 输光筹码，出局",
})
