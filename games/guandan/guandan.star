game("Guandan", players = 4, teams = 2,
     description = "Two teams race to shed their cards and climb from level 2 past the ace, with bombs and wild cards.")

Rank = enum("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "black joker", "red joker")
Suit = enum("diamonds", "clubs", "hearts", "spades")
JOKERS = Rank[13:]
CHAIN = ["A"] + Rank[:13]
LENGTH = option("Length", ["three deals", "past A"])
START = option("Starting level", [Rank("2"), Rank("7"), Rank("Q")])

deck = zone(cards(rank = Rank - JOKERS, suit = Suit, copies = 2), cards(rank = JOKERS, copies = 2),
            seen_by = NOBODY, layout = "none")
table = zone(seen_by = EVERYONE, layout = "row")
player(hand = zone(seen_by = OWNER), out = variable(False, layout = "none"))
team(level = START, score = 0)
round = 1
level_rank = variable(START, layout = "badge")
finished = []

def is_wild(card):
    return card.rank == level_rank and card.suit == "hearts"

def strength(rank):
    # Doubling leaves room for the level rank between the ace and the jokers.
    return 2 * int(Rank("A")) + 1 if rank == level_rank else 2 * int(rank)

Play = combos(
    combo("single"),
    combo("pair", alike = 2),
    combo("trio", alike = 3),
    combo("full house", alike = 3, kickers = [2]),
    combo("straight", run = 5, ranks = CHAIN),
    combo("tube", alike = 2, run = 3, ranks = CHAIN),
    combo("plate", alike = 3, run = 2, ranks = CHAIN),
    combo("bomb", alike = (4, 5), tier = 1),
    combo("straight flush", run = 5, ranks = CHAIN, suited = True, tier = 2),
    combo("big bomb", alike = (6, 10), tier = 3),
    combo("four jokers", alike = 2, run = 2, ranks = JOKERS, tier = 4),
    wild = is_wild, natural = JOKERS, strength = strength)

def partner(p):
    return players[(int(p) + 2) % 4]

def highest_cards(p):
    payable = [c for c in p.hand if not is_wild(c)]
    highest = max([c.rank for c in payable], key = strength)
    return [c for c in payable if c.rank == highest]

def low_cards(p):
    lowest = min([c.rank for c in p.hand], key = strength)
    return [c for c in p.hand if (c.rank <= "10" and c.rank != level_rank) or c.rank == lowest]

def exchange(payer, tribute, receiver):
    announce("tribute", "{who} pays {card} to {whom}", who = payer, card = tribute, whom = receiver)
    move(tribute, receiver.hand)
    card = ask_card(receiver, low_cards(receiver), "Give back a low card")
    announce("return", "{who} gives {card} back to {whom}", who = receiver, card = card, whom = payer)
    reveal(card)
    move(card, payer.hand)

def pay_tribute():
    """Settles what the last deal's losers owe, and returns who leads."""
    head = finished[0]
    double = finished[1] == partner(head)
    payers = [head + 1, head - 1] if double else players - finished
    red_jokers = [c for p in payers for c in p.hand if c.rank == "red joker"]
    if len(red_jokers) == 2:
        announce("resist", "Both red jokers are shown: no tribute from {who}", who = payers)
        reveal(red_jokers)
        return head
    tributes = [None] * 4
    for p in together(payers):
        card = ask_card(p, highest_cards(p), "Pay your highest card as tribute")
        move(card, table)
        tributes[p] = card
    # Of two equal tributes, the one from the player after the head stays first.
    payers = sorted(payers, key = lambda p: -strength(tributes[p].rank))
    for n in range(len(payers)):
        exchange(payers[n], tributes[payers[n]], finished[n])
    return payers[0]

def take_turn(p, last):
    """Returns the combo that p plays, or None for a pass."""
    answer = ask(p, "Beat the last play, or pass" if last else "Lead any combination",
        action("play", cards = pick(p.hand, forming = Play, beating = last)),
        action("pass", when = last != None),
        default = "pass")
    if answer.action == "pass":
        return None
    move(table, deck)
    move(answer.cards, table)
    if not p.hand:
        p.out = True
        finished.append(p)
        announce("out", "{who} goes out in place {place}", who = p, place = len(finished))
    return answer.combo

def deal_is_over():
    return any([partner(p).out for p in finished])

def play_trick(leader):
    """Returns who played last."""
    last, winner, waiting = take_turn(leader, None), leader, others(leader)
    while waiting and not deal_is_over():
        p = waiting[0]
        combo = take_turn(p, last)
        if combo:
            last, winner, waiting = combo, p, others(p)
        else:
            waiting = waiting[1:]
    move(table, deck)
    return winner

def play_deal():
    for p in players:
        move(p.hand, deck)
        p.out = False
    shuffle(deck)
    deal(deck, 27)
    announce("deal", "Deal {round} is played at level {level}", round = round, level = level_rank)
    leader = pay_tribute() if finished else players[roll(4) - 1]
    finished = []
    while not deal_is_over():
        if leader.out:
            leader = partner(leader)
            announce("partner_leads", "{who} leads for their partner", who = leader)
        leader = play_trick(leader)

def levels_won():
    mate = partner(finished[0])
    if mate == finished[1]:
        return 3
    return 2 if mate in finished else 1

def promote(winners):
    steps = min(levels_won(), int(Rank("A")) - int(winners.level))
    winners.level += steps
    winners.score += steps
    level_rank = winners.level
    announce("promotion", "{team} wins the deal and is at level {level}", team = winners, level = winners.level)

def main():
    declarers = None
    while True:
        play_deal()
        winners = finished[0].team
        if winners == declarers and level_rank == "A" and levels_won() > 1:
            announce("past_ace", "{team} passes the ace", team = winners)
            winners.score += 1
            return
        promote(winners)
        if LENGTH == "three deals" and round == 3:
            return
        declarers = winners
        round += 1

translate("en", {"level_rank": "Playing at"})

translate("zh", {
    "Guandan": "掼蛋",
    "Two teams race to shed their cards and climb from level 2 past the ace, with bombs and wild cards.":
        "两队比谁先出完牌，靠炸弹和逢人配从 2 一路打过 A。",
    "Length": "局数", "three deals": "打三副", "past A": "打过 A", "Starting level": "起始级数",
    "black joker": "小王", "red joker": "大王",
    "level": "级数", "level_rank": "级牌", "finished": "出完顺序", "out": "已出完", "pass": "不要",
    "single": "单张", "pair": "对子", "trio": "三同张", "full house": "三带二",
    "straight": "顺子", "tube": "三连对", "plate": "钢板",
    "bomb": "炸弹", "straight flush": "同花顺", "big bomb": "大炸弹", "four jokers": "四王炸",
    "Lead any combination": "请出牌",
    "Beat the last play, or pass": "压过上一手，或者不要",
    "Pay your highest card as tribute": "请进贡最大的一张牌",
    "Give back a low card": "请还贡一张小牌",
    "Deal {round} is played at level {level}": "第 {round} 副，打 {level}",
    "{who} pays {card} to {whom}": "{who} 向 {whom} 进贡 {card}",
    "{who} gives {card} back to {whom}": "{who} 向 {whom} 还贡 {card}",
    "Both red jokers are shown: no tribute from {who}": "{who} 亮出两张大王，抗贡",
    "{who} goes out in place {place}": "{who} 第 {place} 个出完",
    "{who} leads for their partner": "{who} 接风",
    "{team} wins the deal and is at level {level}": "{team} 赢得本副，级数为 {level}",
    "{team} passes the ace": "{team} 打过了 A",
})
