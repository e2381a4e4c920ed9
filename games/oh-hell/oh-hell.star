game("Oh Hell", players = (3, 7),
     description = "Say how many tricks you will take, then take exactly that many.")

Suit = enum("clubs", "diamonds", "spades", "hearts")
Rank = enum("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
LENGTH = option("Length", ["one deal", "full series"])
MOST_TRICKS = 51 // len(players)  # one card must be left to turn for trump
EXACT_BID_BONUS = 10

deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY, layout = "none")
trump = zone(seen_by = EVERYONE, layout = "stack")
trick = zone(seen_by = EVERYONE)
played = zone(seen_by = NOBODY, layout = "none")
player(hand = zone(seen_by = OWNER), bid = 0, won = 0, score = 0)
dealer = None
tricks = 0
total_bid = 0

def take_bid(p):
    answer = ask(p, "How many tricks will you take, out of {tricks}?",
        action("bid",
            require(lambda amount: p != dealer or total_bid + amount != tricks,
                "dealer_hook", "The dealer may not make the bids add up to the number of tricks."),
            amount = one_of(range(tricks + 1))),
        tricks = tricks)
    p.bid = answer.amount
    total_bid += p.bid

def beats(card, best):
    if card.suit == best.suit:
        return card.rank > best.rank
    return card.suit == trump[0].suit

def play_trick(leader):
    led = ask_card(leader, leader.hand, "Lead a card")
    move(led, trick)
    best, winner = led, leader
    for p in others(leader):
        following = [c for c in p.hand if c.suit == led.suit]
        card = ask_card(p, following or p.hand, "Follow suit if you can")
        move(card, trick)
        if beats(card, best):
            best, winner = card, p
    announce("trick", "{who} takes the trick with {card}", who = winner, card = best)
    winner.won += 1
    move(trick, played)
    return winner

def score_deal(p):
    if p.won == p.bid:
        p.score += p.won + EXACT_BID_BONUS
        announce("made", "{who} makes a bid of {bid} and scores {points}",
            who = p, bid = p.bid, points = p.won + EXACT_BID_BONUS)
    else:
        p.score += p.won
        announce("missed", "{who} misses a bid of {bid} and scores {points}", who = p, bid = p.bid, points = p.won)

def play_deal(size):
    tricks = size
    announce("deal", "{who} deals {tricks} each", who = dealer, tricks = tricks)
    shuffle(deck)
    deal(deck, tricks)
    move(deck[0], trump)
    announce("trump", "Trump is {suit}", suit = trump[0].suit)
    leader = dealer + 1
    for p in around(leader):
        take_bid(p)
    while leader.hand:
        leader = play_trick(leader)
    for p in players:
        score_deal(p)

def pass_the_deal():
    move(played, deck)
    move(trump, deck)
    dealer, total_bid = dealer + 1, 0
    for p in players:
        p.bid, p.won = 0, 0

def main():
    first_bidder = players[roll(len(players)) - 1]
    dealer = first_bidder - 1
    play_deal(roll(MOST_TRICKS) if LENGTH == "one deal" else MOST_TRICKS)
    while LENGTH == "full series" and tricks > 1:
        pass_the_deal()
        play_deal(tricks - 1)

translate("zh", {
    "Oh Hell": "估墩",
    "Say how many tricks you will take, then take exactly that many.": "先叫出自己能赢几墩，再不多不少地赢到手。",
    "Length": "局数", "one deal": "一局", "full series": "逐局递减",
    "trump": "将牌", "trick": "本墩", "played": "已出的牌", "dealer": "庄家",
    "tricks": "本局墩数", "total_bid": "叫墩合计", "bid": "叫墩", "amount": "墩数", "won": "已赢墩数",
    "How many tricks will you take, out of {tricks}?": "本局共 {tricks} 墩，你要赢几墩？",
    "The dealer may not make the bids add up to the number of tricks.": "庄家不能让叫墩合计正好等于本局墩数。",
    "Lead a card": "请领出一张牌", "Follow suit if you can": "有同花色须跟出",
    "{who} deals {tricks} each": "{who} 给每人发 {tricks} 张牌", "Trump is {suit}": "将牌是{suit}",
    "{who} takes the trick with {card}": "{who} 用 {card} 赢得这一墩",
    "{who} makes a bid of {bid} and scores {points}": "{who} 叫 {bid} 墩，正好完成，得 {points} 分",
    "{who} misses a bid of {bid} and scores {points}": "{who} 叫 {bid} 墩，没有叫准，得 {points} 分",
})
