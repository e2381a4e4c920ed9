game("Blackjack", players = (1, 7),
     description = "Get closer to 21 than the dealer, without going over.")

Suit = enum("clubs", "diamonds", "hearts", "spades")
Rank = enum("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
DECKS = option("Decks", [1, 2, 4, 6, 8], default = 6)
ROUNDS = option("Rounds", [1, 5, 10, 25], default = 5)
HITS_SOFT_17 = option("Dealer hits soft 17", [False, True])
CHIPS = 200
BETS = [10, 20, 50, 100]  # all even, so that 3 to 2 is paid exactly
RESHUFFLE_BELOW = max(26, DECKS * 13)

shoe = zone(cards(suit = Suit, rank = Rank, copies = DECKS), seen_by = NOBODY, layout = "stack")
discard = zone(seen_by = NOBODY, layout = "none")
dealer = zone(seen_by = EVERYONE, layout = "row")
hole_card = zone(seen_by = NOBODY, layout = "row")
player(
    hand = zone(seen_by = EVERYONE, layout = "row"),
    split_hand = zone(seen_by = EVERYONE, layout = "row"),
    total = 0,  # of the hand that they are playing, or played last
    chips = variable(CHIPS, layout = "chips"),
    bet = variable(0, layout = "chips"),
    split_bet = variable(0, layout = "chips"),
    has_split = variable(False, layout = "none"),
    out = False,
    score = variable(0, layout = "none"))
round = 0

# Counting

def value(card):
    return min(int(card.rank) + 1, 10)

def hard_total(cards):
    return sum([value(c) for c in cards])

def is_soft(cards):
    """Whether an ace counts as 11."""
    return any([c.rank == "A" for c in cards]) and hard_total(cards) <= 11

def total(cards):
    return hard_total(cards) + (10 if is_soft(cards) else 0)

def is_blackjack(cards):
    return len(cards) == 2 and total(cards) == 21

def has_blackjack(p):
    return is_blackjack(p.hand) and not p.has_split

# Dealing

def still_in():
    return [p for p in players if not p.out]

def reshuffle():
    move(discard, shoe)
    shuffle(shoe)

def draw(hand):
    # Bust hands are discarded at once, and the others cannot hold a whole deck, so there is always a card.
    if not shoe:
        reshuffle()
    move(shoe[0], hand)

def clear_table():
    move(dealer, discard)
    for p in players:
        move(p.hand + p.split_hand, discard)
        p.total, p.has_split = 0, False

def deal_round():
    if round == 1 or len(shoe) < RESHUFFLE_BELOW:
        reshuffle()
    deal(shoe, 2)
    draw(dealer)
    draw(hole_card)
    for p in still_in():
        p.total = total(p.hand)

# The players' turns

def take_bets():
    for p in together(still_in()):
        answer = ask(p, "Place your bet", action("bet", amount = one_of([n for n in BETS if n <= p.chips])))
        announce("bet", "{who} bets {amount}", who = p, amount = answer.amount)
        p.chips -= answer.amount
        p.bet = answer.amount

def hit(p, hand):
    draw(hand)
    p.total = total(hand)

def split(p):
    p.chips -= p.bet
    p.split_bet, p.has_split = p.bet, True
    move(p.hand[1], p.split_hand)
    hit(p, p.hand)

def is_finished(p, hand):
    split_ace = p.has_split and hand[0].rank == "A"
    return split_ace or total(hand) >= 21

def play_hand(p, hand, bet, which):
    """Returns what is bet on the hand when it is finished."""
    while not is_finished(p, hand):
        may_double = len(hand) == 2 and p.chips >= bet
        may_split = may_double and not p.has_split and value(hand[0]) == value(hand[1])
        answer = ask(p, "Your {which} counts {total}",
            action("hit"),
            action("stand"),
            action("double", when = may_double),
            action("split", when = may_split),
            default = "stand", which = which, total = p.total)
        if answer.action == "stand":
            break
        if answer.action == "split":
            split(p)
            continue
        hit(p, hand)
        if answer.action == "double":
            p.chips -= bet
            bet *= 2
            break
    if total(hand) > 21:
        announce("bust", "{who} busts with {cards} and loses {amount}", who = p, cards = hand[:], amount = bet)
        move(hand, discard)
        return 0
    return bet

def take_turn(p):
    p.bet = play_hand(p, p.hand, p.bet, "hand")
    if p.has_split:
        hit(p, p.split_hand)
        p.split_bet = play_hand(p, p.split_hand, p.split_bet, "split hand")

# The dealer's turn

def peek_finds_blackjack():
    if dealer[0].rank != "A" and value(dealer[0]) != 10:
        return False
    if is_blackjack(dealer + hole_card):
        announce("dealer_blackjack", "The dealer has blackjack")
        return True
    announce("peek", "The dealer peeks, and has no blackjack")
    return False

def dealer_must_hit():
    return total(dealer) < 17 or (HITS_SOFT_17 and total(dealer) == 17 and is_soft(dealer))

def play_dealer():
    if all([has_blackjack(p) or p.bet + p.split_bet == 0 for p in players]):
        return
    while dealer_must_hit():
        draw(dealer)
    if total(dealer) > 21:
        announce("dealer_bust", "The dealer busts with {total}", total = total(dealer))
    else:
        announce("dealer_stands", "The dealer stands on {total}", total = total(dealer))

def settle(p, hand, bet):
    if bet == 0:
        return
    if has_blackjack(p) and not is_blackjack(dealer):
        announce("blackjack", "{who} has blackjack and wins {amount}", who = p, amount = bet * 3 // 2)
        p.chips += bet + bet * 3 // 2
    elif total(dealer) > 21 or total(hand) > total(dealer):
        announce("win", "{who} wins {amount} with {total}", who = p, amount = bet, total = total(hand))
        p.chips += bet * 2
    elif total(hand) == total(dealer):
        announce("push", "{who} pushes with {total}", who = p, total = total(hand))
        p.chips += bet
    else:
        announce("lose", "{who} loses {amount} with {total}", who = p, amount = bet, total = total(hand))

# The match

def play_round():
    take_bets()
    clear_table()  # only now, so that the last round stays in sight while players bet
    deal_round()
    if peek_finds_blackjack():
        move(hole_card, dealer)
    else:
        for p in still_in():
            take_turn(p)
        move(hole_card, dealer)
        play_dealer()
    for p in still_in():
        settle(p, p.hand, p.bet)
        settle(p, p.split_hand, p.split_bet)
        p.bet, p.split_bet, p.score = 0, 0, p.chips - CHIPS
        if p.chips < BETS[0]:
            announce("out", "{who} cannot cover the smallest bet, and is out", who = p)
            p.out = True

def main():
    while round < ROUNDS and still_in():
        round += 1
        play_round()
    win([p for p in players if p.score > 0])

translate("zh", {
    "Blackjack": "二十一点",
    "Get closer to 21 than the dealer, without going over.": "比庄家更接近 21 点，但不能超过。",
    "Decks": "几副牌", "Rounds": "局数", "Dealer hits soft 17": "庄家软 17 点要牌",
    "shoe": "牌靴", "dealer": "庄家", "hole_card": "庄家暗牌", "split_hand": "分出的手牌", "total": "点数",
    "chips": "筹码", "split_bet": "分牌注", "has_split": "已分牌", "out": "出局",
    "bet": "下注", "amount": "数额", "hit": "要牌", "stand": "停牌", "double": "加倍", "split": "分牌",
    "Place your bet": "请下注",
    "Your {which} counts {total}": "你的{which}是 {total} 点", "hand": "手牌", "split hand": "第二手牌",
    "{who} bets {amount}": "{who} 下注 {amount}",
    "{who} busts with {cards} and loses {amount}": "{who} 爆牌（{cards}），输掉 {amount}",
    "The dealer has blackjack": "庄家是黑杰克",
    "The dealer peeks, and has no blackjack": "庄家查看暗牌，不是黑杰克",
    "The dealer busts with {total}": "庄家 {total} 点，爆牌",
    "The dealer stands on {total}": "庄家 {total} 点，停牌",
    "{who} has blackjack and wins {amount}": "{who} 拿到黑杰克，赢得 {amount}",
    "{who} wins {amount} with {total}": "{who} {total} 点，赢得 {amount}",
    "{who} pushes with {total}": "{who} {total} 点，与庄家打平",
    "{who} loses {amount} with {total}": "{who} {total} 点，输掉 {amount}",
    "{who} cannot cover the smallest bet, and is out": "{who} 的筹码不够最低注，出局",
})
