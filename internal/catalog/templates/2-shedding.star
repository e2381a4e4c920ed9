#en Shows a choice of actions, and a function.
#zh 演示多种动作和函数。
game("Shedding game", players = (2, 4),
     description = "Match the suit or the rank, and empty your hand.")

Suit = enum("clubs", "diamonds", "spades", "hearts")
Rank = enum("7", "8", "9", "10", "J", "Q", "K", "A")
deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY, layout = "stack")
discard = zone(seen_by = EVERYONE, layout = "stack")
player(hand = zone(seen_by = OWNER))

def main():
    shuffle(deck)
    deal(deck, 5)
    move(deck[0], discard)
    p = players[0]
    while deck:
        #en An action with nothing to pick is not offered.
        #zh 没有牌可选的动作不会出现。
        answer = ask(p, "Play a card that matches, or draw", action("play", card = pick(matching(p))), action("draw"))
        if answer.action == "play":
            move(answer.card, discard)
        else:
            move(deck[0], p.hand)
        if not p.hand:
            win(p)
            end()
        #en Try it: skip a player after an ace.
        #zh 试一试：打出 A 后跳过下一位玩家。
        p += 1
    #en The deck has run out, so the smallest hand wins.
    #zh 牌堆摸完了，手牌最少者获胜。
    fewest = min([len(q.hand) for q in players])
    win([q for q in players if len(q.hand) == fewest])

def matching(p):
    top = discard[-1]
    #en Try it: let a jack go on anything.
    #zh 试一试：让 J 可以接任何牌。
    return [c for c in p.hand if c.suit == top.suit or c.rank == top.rank]

translate("zh", {
    "Shedding game": "接牌游戏",
    "Match the suit or the rank, and empty your hand.": "接同花色或同点数的牌，先出完者胜。",
    "Play a card that matches, or draw": "请接一张牌，或摸一张牌",
})
