game("Hearts", players = 4, lowest_score_wins = True,
     description = "Avoid the hearts and the queen of spades, or take them all.")

Suit = enum("clubs", "diamonds", "spades", "hearts")
Rank = enum("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
Way = enum("left", "right", "across", "none")
LENGTH = option("Length", ["one deal", "to 100"])
PASSING = option("First pass", Way)
SEATS_ON = [1, -1, 2]

deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY, layout = "none")
trick = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), taken = zone(seen_by = NOBODY), penalty = 0, score = 0)
hearts_broken = False

def points(card):  # What a card costs whoever takes it.
    if card.suit == "spades" and card.rank == "Q":
        return 13
    return 1 if card.suit == "hearts" else 0

def opens(card):  # Whether a card is the one that must be led first.
    return card.suit == "clubs" and card.rank == "2"

def play(p, choices, text):  # Has p play one of the choices, or any card if there are none.
    card = ask_card(p, choices or p.hand, text)
    move(card, trick)
    hearts_broken = hearts_broken or points(card) > 0
    return card

def play_trick(leader, opening):  # Plays one trick, and gives its winner.
    leads = [c for c in leader.hand if (hearts_broken or c.suit != "hearts") and (opens(c) or not opening)]  # Hearts are led only once broken.
    best = play(leader, leads, "Lead a card")
    winner = leader
    for p in others(leader):
        following = [c for c in p.hand if c.suit == best.suit]
        card = play(p, following or [c for c in p.hand if points(c) == 0 or not opening], "Follow suit if you can")
        if card.suit == best.suit and card.rank > best.rank:
            best, winner = card, p
    winner.penalty += sum([points(c) for c in trick])
    move(trick, winner.taken)
    return winner

def play_deal(way):  # Deals, passes cards that way, plays 13 tricks and scores them.
    shuffle(deck)
    deal(deck, 13)
    if way != "none":
        for p in together(players):
            gift = ask(p, "Pass three cards", action("give", cards = pick(p.hand, 3)), about = way)
            move(gift.cards, (p + SEATS_ON[way]).hand)
    leader = first([p for p in players if any([opens(c) for c in p.hand])])
    for n in range(13):
        leader = play_trick(leader, n == 0)
    shooter = first([p for p in players if p.penalty == 26])
    if shooter:
        announce("moon", "{who} shoots the moon", who = shooter)
    for p in players:
        p.score += 26 - p.penalty if shooter else p.penalty

def main():
    way = PASSING
    play_deal(way)
    while LENGTH == "to 100" and all([p.score < 100 for p in players]):
        for p in players:
            move(p.taken, deck)
            p.penalty = 0
        hearts_broken, way = False, (way + 1) or "left"
        play_deal(way)

translate("en", {"left": "to the left", "right": "to the right"})

translate("zh", {
    "Hearts": "红心大战",
    "Avoid the hearts and the queen of spades, or take them all.": "避开红心和黑桃 Q，或者把它们全部收下。",
    "Length": "局数", "one deal": "一局", "to 100": "打到 100 分",
    "First pass": "首局传牌", "left": "向左", "right": "向右", "across": "传给对家", "none": "不传",
    "Pass three cards": "传出三张牌", "give": "传牌",
    "Lead a card": "请领出一张牌", "Follow suit if you can": "有同花色须跟出",
    "trick": "本墩", "taken": "已赢得", "penalty": "本局罚分", "hearts_broken": "红心已破",
    "{who} shoots the moon": "{who} 全收",
})
