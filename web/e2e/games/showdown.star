game("Showdown", players = (1, 12), description = "Shows the hands and deals again in one move.")

deck = zone(cards(suit = ["clubs", "hearts", "spades"], rank = ["9", "10", "J", "Q", "K", "A"], copies = 4), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER))

def main():
    deal(deck, 2)
    for turn in range(40):
        ask(players[0], "Turn {turn}", action("show"), turn = turn + 1)
        for p in players:
            reveal(p.hand)
            move(p.hand, deck)
        deal(deck, 2)
