package api

import (
	"encoding/json"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// Snapshot is a match as one player, or a spectator, sees it.
type Snapshot struct {
	SessionID   string            `json:"sessionId"`
	RoomCode    string            `json:"roomCode"`
	RuleID      string            `json:"ruleId"`
	RuleName    string            `json:"ruleName"`
	RuleVersion int               `json:"ruleVersion"`
	Status      string            `json:"status" enum:"playing,finished"`
	Version     int               `json:"version" doc:"Rises with every move and take-back; ignore a snapshot older than one you have"`
	ServerTime  int64             `json:"serverTime"`
	ViewerID    string            `json:"viewerId" doc:"Empty for a spectator"`
	RoundTime   int               `json:"roundTime"`
	BotTakeover bool              `json:"botTakeover" doc:"A bot plays for whoever leaves or keeps running out of time"`
	Options     map[string]string `json:"options" doc:"The value of each of the game's options, by name"`
	Players     []SeatedPlayer    `json:"players" doc:"In seat order"`
	Zones       []Zone            `json:"zones"`
	Variables   []Variable        `json:"variables"`
	Boards      []Board           `json:"boards"`
	Prompts     []Prompt          `json:"prompts" doc:"Every open prompt, in seat order"`
	Recent      []Step            `json:"recent" doc:"The last twelve steps, the latest last"`
	TakeBack    TakeBack          `json:"takeBack"`
	TakenBack   int               `json:"takenBack" doc:"How many take-backs there have been. When it rises, the latest steps are gone"`
	Ending      *Ending           `json:"ending,omitempty"`
	WinnerIDs   []string          `json:"winnerIds" doc:"Empty for a draw"`
	Assets      json.RawMessage   `json:"assets,omitempty"`

	// The rest tells the same more simply, for clients that know only of one hand
	// each, one pile and one prompt at a time.
	CurrentPlayerID string             `json:"currentPlayerId"`
	DeadlineAt      *int64             `json:"deadlineAt"`
	Table           Table              `json:"table"`
	HandCards       []Card             `json:"handCards"`
	PendingAction   orNull[Pending]    `json:"pendingAction" doc:"The viewer's prompt, or else the first"`
	LastAction      orNull[LastAction] `json:"lastAction"`
}

// SeatedPlayer is a player in a match.
type SeatedPlayer struct {
	Player
	Online           bool           `json:"online"`
	PlayedByBot      bool           `json:"playedByBot" doc:"A bot is standing in for this person"`
	Left             bool           `json:"left" doc:"They have left the room, and return by joining it again"`
	Score            int64          `json:"score" doc:"The final score; 0 until the match is completed"`
	Place            int            `json:"place" doc:"From 1, and shared by equals; 0 until the match is completed"`
	CardCount        int            `json:"cardCount"`
	PublicProperties map[string]any `json:"publicProperties"`
}

// Ending is how a match ended.
type Ending struct {
	Reason  match.Ending `json:"reason" enum:"completed,fault,abandoned"`
	Message string       `json:"message" doc:"Why it did not complete"`
}

func (a *API) snapshot(v match.View) Written[Snapshot] { return writeSnapshot(&v, a.online) }

func writeSnapshot(v *match.View, online func(userID string) bool) Written[Snapshot] {
	return seating{}.tell[Snapshot](v, func(t *teller, v *match.View) { t.snapshot(v, online) })
}

func alwaysOnline(string) bool { return true }

func (t *teller) snapshot(v *match.View, online func(userID string) bool) {
	t.seating = seating{v.Seats, v.Faces}
	t.token(`{"sessionId":`, v.ID)
	t.token(`,"roomCode":`, v.RoomCode)
	t.quote(`,"ruleId":`, v.Game.ID)
	t.quote(`,"ruleName":`, v.GameName)
	t.number(`,"ruleVersion":`, v.Game.Version)
	if v.Over() {
		t.other(`,"status":"finished","ending":`, Ending{v.Ending, v.Message})
	} else {
		t.put(`,"status":"playing"`)
	}
	t.number(`,"version":`, v.Version)
	t.number(`,"serverTime":`, v.Now)
	t.quote(`,"viewerId":`, t.id(v.Viewer))
	t.number(`,"roundTime":`, v.RoundSeconds)
	t.truth(`,"botTakeover":`, v.Takeover)
	t.other(`,"options":`, v.Options)
	next := engine.Seat(0)
	t.list(`,"players":`, v.Seats, func(seat *match.Seat) {
		t.player(v, next, seat.Bot != "" || online(seat.UserID))
		next++
	})
	t.list(`,"zones":`, v.Zones, t.zone)
	t.list(`,"variables":`, v.Variables, t.variable)
	t.list(`,"boards":`, v.Boards, t.board)
	t.list(`,"prompts":`, v.Prompts, t.prompt)
	t.list(`,"recent":`, v.Recent, t.step)
	t.takeBack(&v.TakeBack)
	t.number(`,"takenBack":`, v.TakeBack.Granted)
	t.list(`,"winnerIds":`, winnerIDs(v.Seats), func(id *string) { t.quote(``, *id) })
	if len(v.Assets) > 0 {
		t.raw(`,"assets":`, v.Assets)
	}
	t.simply(v)
	t.put(`}`)
}

func (t *teller) player(v *match.View, at engine.Seat, online bool) {
	seat := &v.Seats[at]
	t.quote(`{"id":`, seat.UserID)
	t.quote(`,"username":`, seat.Name)
	t.quote(`,"avatar":`, seat.Avatar)
	t.nonempty(`,"bot":`, string(seat.Bot))
	t.nonzero(`,"team":`, seat.Team)
	t.truth(`,"online":`, online)
	t.truth(`,"playedByBot":`, seat.Away() && !v.Over())
	t.truth(`,"left":`, seat.Quit)
	t.number(`,"score":`, seat.Score)
	t.number(`,"place":`, seat.Place)
	_, count := handOf(v.Zones, at)
	t.number(`,"cardCount":`, count)
	t.publicProperties(v.Variables, at)
	t.put(`}`)
}

func wirePlayer(seat match.Seat) Player {
	return Player{seat.UserID, seat.Name, seat.Avatar, seat.Bot, seat.Team}
}
