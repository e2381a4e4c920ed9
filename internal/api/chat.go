package api

import "github.com/baize-games/baize/internal/room"

// ChatLine is something said in a room.
type ChatLine struct {
	Number   int64  `json:"number" doc:"From 1, in the order said; a client that has this number has this line"`
	PlayerID string `json:"playerId"`
	Username string `json:"username"`
	Text     string `json:"text" doc:"Plain text"`
	SaidAt   int64  `json:"saidAt"`
}

type (
	sayForm struct {
		Code      string `json:"code" doc:"Of the caller's room"`
		MessageID string `json:"messageId,omitempty" doc:"Any id of the client's; a line sent again with it is not said again"`
		Text      string `json:"text" doc:"One line of at most 300 characters"`
	}
	chatSaid struct {
		Code string   `json:"code"`
		Line ChatLine `json:"line"`
	}
)

func wireLine(l room.Line) ChatLine { return ChatLine{l.Number, l.UserID, l.Name, l.Text, l.SaidAt} }

func (a *API) chatRoutes() {
	route(a, endpoint{pattern: "GET /room/chat", id: "readChat", summary: "Get the last 100 lines said in the caller's room"}, a.readChat)
	route(a, endpoint{pattern: "POST /room/chat", id: "say", summary: "Say something in the caller's room"}, a.say)
}

func (a *API) readChat(c *call, in *byCode) ([]ChatLine, error) {
	lines, err := a.Rooms.Chat(c, c.User.ID, in.Code)
	return each(lines, wireLine), err
}

func (a *API) say(c *call, in *body[sayForm]) (ChatLine, error) {
	if err := a.payForWork(c); err != nil { // repeats and refusals wait their turn to write, too
		return ChatLine{}, err
	}
	form := in.Body
	line, err := a.Rooms.Say(c, c.User.ID, form.Code, form.MessageID, form.Text, func() error { return pay(charge{a.limits.chatLines, c.User.ID}) })
	return wireLine(line), err
}

func (a *API) publishLine(code string, said room.Line) {
	line := wireLine(said)
	a.relays.room(roomNews{code, &line})
	a.showLine(code, line)
}

func (a *API) showLine(code string, line ChatLine) {
	a.hub.Publish(roomTopic(code), "chat.said", chatSaid{code, line})
}
