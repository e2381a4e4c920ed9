#en Shows cards with pictures, words and effects.
#zh 演示带图片、文字和效果的卡牌。
game("Your own cards", players = (2, 4),
     description = "Fill a picnic basket, and mind the ants.")

#en Try it: add a card of your own here.
#zh 试一试：在这里加一张你自己的牌。
deck = zone(
    cards(title = "Berry", picture = "🍓", text = "Worth 1.", worth = 1, copies = 10),
    cards(title = "Pie", picture = "🥧", text = "Worth 3.", worth = 3, copies = 6),
    cards(title = "Ant", picture = "🐜", text = "The next player loses 2.", worth = 0, copies = 4),
    seen_by = NOBODY, layout = "stack")
blanket = zone(seen_by = EVERYONE, layout = "row")
player(basket = zone(seen_by = EVERYONE), score = 0)

def main():
    shuffle(deck)
    for round in range(4):
        for p in players:
            #en There are always three cards to choose from.
            #zh 总是有三张牌可供挑选。
            while len(blanket) < 3:
                move(deck[0], blanket)
            taken = ask_card(p, blanket, "Take a card")
            move(taken, p.basket)
            #en A card's properties are yours to name. This one is called worth.
            #zh 牌的属性可以自己命名，这个属性叫 worth。
            p.score += taken.worth
            #en A card's words do nothing by themselves: the flow gives them their effect.
            #zh 牌上的文字本身不起作用，效果要由流程来实现。
            if taken.title == "Ant":
                neighbour = p + 1
                neighbour.score -= 2

translate("zh", {
    "Your own cards": "自制卡牌",
    "Fill a picnic basket, and mind the ants.": "装满野餐篮，小心蚂蚁。",
    "Berry": "草莓",
    "Pie": "馅饼",
    "Ant": "蚂蚁",
    "Worth 1.": "值 1 分。",
    "Worth 3.": "值 3 分。",
    "The next player loses 2.": "下一位玩家扣 2 分。",
    "Take a card": "请拿一张牌",
    "blanket": "野餐垫",
    "basket": "篮子",
})
