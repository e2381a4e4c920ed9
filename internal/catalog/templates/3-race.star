#en Shows a board, pieces and dice.
#zh 演示棋盘、棋子和骰子。
game("Dice race", players = (2, 4),
     description = "Walk safely or risk a dash to the finish.")

path = track(24)
#en A variable that holds a cell is drawn as a piece.
#zh 存放格子的变量会画成棋子。
player(pawn = path[0])

def main():
    p = players[0]
    while True:
        answer = ask(p, "Walk 2 steps, or dash and roll the die", action("walk"), action("dash"))
        steps = 2
        if answer.action == "dash":
            steps = roll(6)
            #en Nobody sees a roll unless it is announced.
            #zh 不宣布的话，没有人看得到点数。
            announce("roll", "{who} rolls {steps}", who = p, steps = steps)
        #en Try it: make a 2 a stumble too.
        #zh 试一试：掷出 2 也算摔倒。
        if steps == 1:
            announce("stumble", "{who} stumbles 4 steps back", who = p)
            p.pawn = (p.pawn - 4) or path[0]
        else:
            #en Past the end there is no cell, so the pawn stops on the last.
            #zh 终点之后没有格子，所以棋子停在最后一格。
            p.pawn = (p.pawn + steps) or path[-1]
        if p.pawn == path[-1]:
            win(p)
            end()
        p += 1

translate("zh", {
    "Dice race": "骰子赛跑",
    "Walk safely or risk a dash to the finish.": "稳步前进，还是冒险冲刺？",
    "Walk 2 steps, or dash and roll the die": "走 2 步，或掷骰子冲刺",
    "{who} rolls {steps}": "{who} 掷出 {steps}",
    "{who} stumbles 4 steps back": "{who} 摔倒，后退 4 步",
    "walk": "步行",
    "dash": "冲刺",
    "path": "跑道",
    "pawn": "棋子",
})
