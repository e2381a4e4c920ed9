# Built-in functions, misused.
game("Test", players = 2)
Suit = enum("clubs", "hearts")
Rank = enum("2", "3", "J", "Q")
deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)

--- cards
def main():
    p = players[0]
    shufle(deck)  ### `shufle` there is no function shufle; did you mean "shuffle"?
    shuffle(p.hand)  ### `hand` a hand has no order to shuffle or deal in; move its cards to a pile first, or declare hand with ordered = True
    deck = shuffle(deck)  ### `shuffle` this gives no value; call it on a line of its own, or make it return one
    deal(13)  ### `13` a zone is needed here, such as deck or p.hand, but this is a number
    deal(deck, 2, p)  ### `p` there are too many arguments; write deal(pile, count)
    move(deck[0], p)  ### `p` a zone is needed here, such as deck or p.hand, but this is a player; name one of their zones
    move(deck, table, 1)  ### `1` there are too many arguments; write move(cards, zone)
    move(table, deck[0])  ### `[0` a zone is needed here, such as deck or p.hand, but this is a card; the card comes first, as in move(card, zone)
    move(1, table)  ### `1` a card or cards are needed here, but this is a number; the top n cards of a pile are deck[:n]
    p.hand = deck[:2]  ### `hand` hand cannot be assigned; put cards in a zone with move(cards, zone), or give the variable another name
    p.hand += [deck[0]]  ### `hand` hand cannot be assigned; put cards in a zone with move(cards, zone), or give the variable another name
    deck[0].rank = "Q"  ### `rank` rank is printed on the card and never changes; for a value that does, declare card(name = 0)
    reveal(p)  ### `p` cards or a list are needed here, but this is a player; name one of their zones, as in p.hand
    draw(p)  ### `draw` draw cannot be used here; write move(deck[0], p.hand)
    x = p.hand.rank  ### `rank` a zone has no rank; take one of them, as in x[0], or go through them with for
    y = deck[0].colour  ### `colour` a card has no colour; choose from rank, suit
    z = deck(0)  ### `deck` deck is not a function; remove the brackets, or use square ones for an item
--- players
def main():
    p = players[0]
    score = 1
    hand[0]  ### `hand` each player has their own hand; say whose, as in p.hand
    p.scor = 1  ### `scor` a player has no scor; did you mean "score"?
    p.chips = 1  ### `chips` a player has no chips; declare it, as in player(chips = 0)
    players[2].score = 1  ### `[2` seats are counted from 0, so the last player is players[1]
    players.score = 0  ### `score` a list of players has no score; take one of them, as in x[0], or go through them with for
    win(0)  ### `0` a player is needed here, but this is a number; the player in seat n is players[n]
    win()  ### `win` an argument is missing; write win(winner)
    q = (p + 1) % 2  ### `+` a number is needed here, but this is a player; int(x) gives its number
    r = others()  ### `others` an argument is missing; write others(player)
    s = p.team  ### `team` the game has no teams; add teams = 2 to game(...)
    t = player.score  ### `player` player is not known here; did you mean "players"?
    roll(6)
    u = roll()  ### `roll` an argument is missing; write roll(sides)
--- announcing
def main():
    announce("The round begins")  ### `announce` an argument is missing; write announce(name, text, ...)
    announce("won", "{who} wins")  ### `"{who} wins"` the text has {who}, but there is no such field; add who = ... after the text
    announce("won", "{who} wins", players[0])  ### `announce` each field needs a name, as in announce("won", "{who} wins", who = p), and there are at most 32
--- asking
def main():
    p = players[0]
    a = ask_card(p, p.hand)  ### `ask_card` an argument is missing; write ask_card(player, cards, text, ...)
    b = ask_card(p.hand, "Play")  ### `ask_card` an argument is missing; write ask_card(player, cards, text, ...)
    c = ask_card(p, deck, "Draw")  ### `deck` nobody sees deck, so nobody can pick from it; move or reveal cards to the player first
    d = ask_cards(p, p.hand, "Discard two")  ### `ask_cards` an argument is missing; write ask_cards(player, cards, count, text, ...)
    e = ask(p, "Hit?")  ### `ask` a prompt offers from 1 to 32 actions, as in ask(p, "Your turn", action("pass"))
    f = ask(p, "Hit?", "yes", "no")  ### `"yes"` an action is needed here, as in action("pass")
    g = ask(p, action("hit"), action("stand"))  ### `action` the text comes before the actions, as in ask(p, "Your turn", action("pass"))
    h = ask(players, "Hit?", action("hit"))  ### `players` a player is needed here, but this is a list of players; take one of them, as in x[0], or go through them with for
    i = ask(p, "Hit?", action("hit"), default = "stand")  ### `"stand"` this prompt has no action "stand"; choose from hit
    j = ask(p, "Hit?", action("hit"), action("hit"))  ### `ask` "hit" is listed twice; remove one
    k = ask(p, "Hit?", action("hit"), timeout = 5)  ### `5` ask has no parameter timeout, and its text has no {timeout}; choose from player, text, seconds, about, secret, default
    l = ask(p, "Hit?", [action("hit")])  ### `[a` an action is needed here, as in action("pass")
    m = ask_card(p, p.hand[0], "Play")  ### `[0` cards or a list are needed here, but this is a card; put it in square brackets to make a list
    n = ask(p, "Give to {who}", action("go"))  ### `"Give` warning: the text has {who}, but there is no such field; add who = ... at the end
    o = ask(p, "Give", action("go"), about = p)  ### `p)` about is text or an enum value, not a player; put other values in the text ...
--- actions
def main():
    p = players[0]
    ask(p, "Go", action("play", pick(p.hand)))  ### `pick` this must be require(...), or a parameter with a name, as in cards = pick(p.hand)
    ask(p, "Go", action("play", cards = p.hand))  ### `hand` a parameter is pick(cards), number(least, most) or one_of(...)
    ask(p, "Go", action("bid", amount = range(1, 4)))  ### `range` a parameter is pick(cards), number(least, most) or one_of(...)
    ask(p, "Go", action("bid", amount = number(1, 5, code = "too_much")))  ### `number` a refusal has both a code and a sentence, as in number(1, 3, code = "too_far", sentence = "Move 1 to 3 steps.")
    ask(p, "Go", action("bid", amount = number(5)))  ### `number` an argument is missing; write number(least, most)
    ask(p, "Go", action("play", card = one_of(p.hand)))  ### `hand` cards are chosen with pick(cards)
    ask(p, "Go", action("swap", mine = pick(p.hand), theirs = pick(table)))  ### `pick` an action has at most one pick and 4 other parameters; ask for the rest afterwards
    ask(p, "Go", action("play", require(lambda c: c.rank == "Q", "no", "No."), card = pick(p.hand)))  ### `lambda` the action "play" has no parameter c; choose from card
    ask(p, "Go", action("play", require(card.rank == "Q", "no", "No."), card = pick(p.hand)))  ### `card` card is what the player will give; to test it, write lambda card: before the condition
    ask(p, "Go", action("play", require(p.score > 0)))  ### `require` an argument is missing; write require(condition, code, sentence)
    ask(p, "Go", action("play", require(roll(6) > 3, "no", "No.")))  ### `>` a condition cannot change anything or ask anyone; trial(value, fallback) undoes changes
    ask(p, "Go", action("play", when = lambda: p.score > 0))  ### `lambda` a lambda can stand only as a key, in require or in combos; write the value itself, or define a function
    ask(p, "Go", action("play", cards = pick(p.hand, forming = "pair")))  ### `pick` name the combos that the cards must form; they are declared as in Play = combos(combo("pair", alike = 2))
    ask(p, "Go", action("wait", declines = True))  ### `True` warning: declines does nothing outside for p in first_of(...); remove it
    card = pick(p.hand)  ### `pick` pick cannot be used here; it belongs in action("name", cards = pick(...))
--- answers
def main():
    p = players[0]
    answer = ask(p, "Go", action("play", card = pick(p.hand)), action("pass"))
    if answer == "pass":  ### `==` an answer cannot be compared; compare one of its fields, as in answer.action == "pass"
        pass
    if answer.action == "skip":  ### `"skip"` "skip" is not a value of (play, pass); choose from play, pass
        pass
    if answer:  ### `answer` an answer is neither true nor false; test one of its fields, as in answer.action == "pass"
        pass
    move(answer, table)  ### `answer` cards or a list are needed here, but this is an answer; use one of its fields, as in answer.action
    move(answer.cards, table)  ### `cards` an answer has no cards; did you mean "card"?
--- several at once
def main():
    for p in together(players):  ### `for` the first statement of this loop must ask p, as in answer = ask(p, ...)
        p.score = 0
        ask(p, "Go", action("go"))
    for p in first_of(players):  ### `for` the first statement of this loop must ask p, as in answer = ask(p, ...)
        ask(players[0], "Go", action("go"))
    together(players)  ### `together` together cannot be used here; write for p in together(players):
    xs = subsets(deck, 2)  ### `subsets` subsets cannot be used here; go through it with for, min or max
