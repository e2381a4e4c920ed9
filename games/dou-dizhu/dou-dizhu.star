game("Dou Dizhu", players = 3,
     description = "One landlord against two peasants: be the first to shed every card.")

Rank = enum("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "black joker", "red joker")
Suit = enum("diamonds", "clubs", "hearts", "spades")
CHAIN = Rank[:12]
JOKERS = Rank[13:]
FOUR_WITH_TWO = option("Four with two", [False, True])

deck = zone(cards(rank = Rank - JOKERS, suit = Suit), cards(rank = JOKERS), seen_by = NOBODY, layout = "row")
table = zone(seen_by = EVERYONE, layout = "row")
played = zone(seen_by = NOBODY, layout = "none")
player(hand = zone(seen_by = OWNER), plays = variable(0, layout = "none"), score = 0)
landlord = None
stake = 0

Play = combos(
    combo("solo"),
    combo("pair", alike = 2),
    combo("trio", alike = 3),
    combo("trio with a solo", alike = 3, kickers = [1]),
    combo("trio with a pair", alike = 3, kickers = [2]),
    combo("chain", run = (5, 12), ranks = CHAIN),
    combo("chain of pairs", alike = 2, run = (3, 10), ranks = CHAIN),
    combo("airplane", alike = 3, run = (2, 6), ranks = CHAIN),
    combo("airplane with solos", alike = 3, run = (2, 5), ranks = CHAIN, kickers = [1], repeats = 3),
    combo("airplane with pairs", alike = 3, run = (2, 4), ranks = CHAIN, kickers = [2]),
    combo("four with two solos", alike = 4, kickers = [1, 1], repeats = 2, when = FOUR_WITH_TWO),
    combo("four with two pairs", alike = 4, kickers = [2, 2], when = FOUR_WITH_TWO),
    combo("bomb", alike = 4, tier = 1),
    combo("rocket", run = 2, ranks = JOKERS, tier = 2))

def keeps_rocket(cards, combo):
    "Whether a play has at most one joker, or is the two of them alone."
    return combo.kind == "rocket" or len([c for c in cards if c.rank in JOKERS]) < 2

def auction():
    "Players bid in turn, and the highest bidder is the landlord."
    p, passes = players[roll(3) - 1], 0
    while stake < 3 and passes < (2 if landlord else 3):
        answer = ask(p, "Bid to be the landlord",
            action("bid", amount = one_of(range(stake + 1, 4))),
            action("pass"))
        if answer.action == "bid":
            landlord, stake, passes = p, answer.amount, 0
        else:
            passes += 1
        p += 1

def play_out():
    "Players take turns until one has no cards, and that player is given back."
    p, last, leader = landlord, None, landlord
    while True:
        if p == leader:  # A new trick: nobody has beaten this player's last play.
            last = None
            move(table, played)
        answer = ask(p, "Beat the last play, or pass" if last else "Lead any combination",
            action("play", require(keeps_rocket, "rocket_as_kickers", "The two jokers cannot both be kickers."),
                cards = pick(p.hand, forming = Play, beating = last)),
            action("pass", when = last != None))
        if answer.action == "play":
            move(table, played)
            move(answer.cards, table)
            last, leader = answer.combo, p
            p.plays += 1
            if last.tier > 0:  # A bomb or the rocket.
                stake *= 2
            if not p.hand:
                return p
        p += 1

def main():
    shuffle(deck)
    deal(deck, 17)
    auction()
    if not landlord:  # Nobody bid.
        return
    reveal(deck)
    move(deck, landlord.hand)
    winner = play_out()
    if landlord.plays == 1 or all([p.plays == 0 for p in others(landlord)]):
        announce("spring", "Spring: the stake doubles")
        stake *= 2
    for p in others(landlord):
        p.score = -stake if winner == landlord else stake
        landlord.score -= p.score
    win([p for p in players if p.score > 0])

translate("zh", {
    "Dou Dizhu": "斗地主",
    "One landlord against two peasants: be the first to shed every card.": "一个地主对两个农民，先出完牌的一方获胜。",
    "Four with two": "允许四带二",
    "black joker": "小王", "red joker": "大王",
    "landlord": "地主", "stake": "分值", "bid": "叫分", "amount": "分数", "pass": "不要",
    "solo": "单张", "pair": "对子", "trio": "三张",
    "trio with a solo": "三带一", "trio with a pair": "三带一对",
    "chain": "顺子", "chain of pairs": "连对", "airplane": "飞机",
    "airplane with solos": "飞机带单", "airplane with pairs": "飞机带对",
    "four with two solos": "四带二", "four with two pairs": "四带两对",
    "bomb": "炸弹", "rocket": "王炸",
    "Bid to be the landlord": "请叫分",
    "Lead any combination": "请出牌",
    "Beat the last play, or pass": "压过上一手，或者不要",
    "The two jokers cannot both be kickers.": "双王不能同时作为带牌。",
    "Spring: the stake doubles": "春天，分值翻倍",
})
