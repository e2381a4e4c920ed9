game("High Card", players = 2, description = "Five cards each. The higher card wins each round.")

# More than one deal keeps a match going, so that moves can be timed without joining.
DEALS = option("Deals", [1, 5, 1000])

deck = zone(cards(rank = range(40)), seen_by = NOBODY)
pile = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)

def main():
    for _ in range(DEALS):
        move(pile, deck)
        shuffle(deck)
        deal(deck, 5)
        for _ in range(5):
            led = ask_card(players[0], players[0].hand, "Lead a card")
            move(led, pile)
            card = ask_card(players[1], players[1].hand, "Play a card")
            move(card, pile)
            if card.rank > led.rank:
                players[1].score += 1
            else:
                players[0].score += 1
