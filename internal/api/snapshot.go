package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/rules"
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

// Table is what lies in the middle for all to see.
type Table struct {
	PlayedCards      []Card         `json:"playedCards"`
	PublicProperties map[string]any `json:"publicProperties"`
}

// Pending is a prompt as either a play of cards or a choice.
type Pending struct {
	SessionID   string       `json:"sessionId"`
	ActionID    string       `json:"actionId"`
	Type        string       `json:"type" enum:"play_cards,choose_option"`
	PlayerID    string       `json:"playerId"`
	Text        string       `json:"text" doc:"With its fields filled in; empty in another player's prompt"`
	Timer       int          `json:"timer"`
	DeadlineAt  *int64       `json:"deadlineAt"`
	CanSkip     bool         `json:"canSkip"`
	Constraints *Constraints `json:"constraints,omitempty"`
	Options     []Option     `json:"options,omitzero"`
}

// Constraints describe the cards that a prompt wants.
type Constraints struct {
	CardRule        string `json:"cardRule"`
	CanSkip         bool   `json:"canSkip"`
	LastPlayedBy    string `json:"lastPlayedBy"`
	LastPlayedCards []Card `json:"lastPlayedCards"`
}

// LastAction is a move as a play, a skip or a choice.
type LastAction struct {
	PlayerID string `json:"playerId"`
	Action   string `json:"action" enum:"play_cards,skip,choose_option"`
	Cards    []Card `json:"cards"`
	Message  string `json:"message"`
	Turn     int    `json:"turn"`
}

func (a *API) snapshot(v match.View) Snapshot { return wireSnapshot(v, a.online) }

func wireSnapshot(v match.View, online func(userID string) bool) Snapshot {
	seats := seating{v.Seats, v.Faces}
	s := Snapshot{
		SessionID: v.ID, RoomCode: v.RoomCode, RuleID: v.Game.ID, RuleName: v.GameName, RuleVersion: v.Game.Version,
		Status: "playing", Version: v.Version, ServerTime: v.Now, ViewerID: seats.id(v.Viewer), RoundTime: v.RoundSeconds, BotTakeover: v.Takeover,
		Zones: each(v.Zones, seats.zone), Variables: each(v.Variables, seats.variable), Prompts: each(v.Prompts, seats.prompt),
		Recent: each(v.Recent, seats.step), Boards: each(v.Boards, seats.board), WinnerIDs: winnerIDs(v.Seats), Options: v.Options, Assets: v.Assets,
		TakeBack: seats.takeBack(v.TakeBack), TakenBack: v.TakeBack.Granted,
	}
	if v.Over() {
		s.Status, s.Ending = "finished", &Ending{v.Ending, v.Message}
	}
	for i, seat := range v.Seats {
		_, count := handOf(s.Zones, seat.UserID)
		s.Players = append(s.Players, SeatedPlayer{
			Player: wirePlayer(seat), Online: seat.Bot != "" || online(seat.UserID), PlayedByBot: seat.Away() && !v.Over(), Left: seat.Quit,
			Score: seat.Score, Place: seat.Place,
			CardCount: count, PublicProperties: seats.publicProperties(v.Variables, engine.Seat(i)),
		})
	}
	s.HandCards, _ = handOf(s.Zones, s.ViewerID)
	s.Table.PlayedCards = tableCards(s.Zones)
	s.Table.PublicProperties = seats.publicProperties(v.Variables, engine.Table)
	if len(v.Recent) > 0 {
		s.LastAction = seats.lastAction(v.Recent[len(v.Recent)-1])
	}
	if len(v.Prompts) > 0 {
		i := max(0, slices.IndexFunc(v.Prompts, func(p match.Prompt) bool { return p.Seat == v.Viewer }))
		s.CurrentPlayerID, s.DeadlineAt = s.Prompts[i].PlayerID, s.Prompts[i].DeadlineAt
		s.PendingAction.value = s.pending(v.Prompts[i], seats)
	}
	return s
}

func wirePlayer(seat match.Seat) Player {
	return Player{seat.UserID, seat.Name, seat.Avatar, seat.Bot, seat.Team}
}

// handOf puts together the zones of a player that are hidden from their opponents.
func handOf(zones []Zone, userID string) (cards []Card, count int) {
	return gather(zones, Owner{OwnerID: userID}, rules.OwnerOnly, rules.Teammates)
}

// tableCards puts together the table's open zones.
func tableCards(zones []Zone) []Card {
	cards, _ := gather(zones, Owner{}, rules.Everyone)
	return cards
}

func gather(zones []Zone, owner Owner, seenBy ...rules.Audience) (cards []Card, count int) {
	cards = []Card{}
	for _, z := range zones {
		if z.Owner == owner && slices.Contains(seenBy, z.SeenBy) {
			cards, count = append(cards, z.Cards...), count+z.Count
		}
	}
	return cards, count
}

// publicProperties holds integers and user ids only, and so leaves lists out.
func (s seating) publicProperties(variables []engine.Variable, owner engine.Seat) map[string]any {
	properties := map[string]any{}
	for _, v := range variables {
		switch {
		case !v.Public || v.Owner != owner || v.Team != 0 || v.List:
		case v.Type == engine.Player:
			properties[v.Name] = s.id(engine.Seat(v.Number))
		default:
			properties[v.Name] = v.Number
		}
	}
	return properties
}

// pending simplifies the current player's prompt.
func (s *Snapshot) pending(p match.Prompt, seats seating) *Pending {
	skip := p.Skip()
	pending := &Pending{
		SessionID: s.SessionID, ActionID: p.ID, PlayerID: s.CurrentPlayerID, Text: fill(p.Text, each(p.Fields, seats.value)),
		Timer: p.Seconds, DeadlineAt: s.DeadlineAt, CanSkip: skip != nil && skip.Available,
	}
	if !p.TakesCards {
		pending.Type, pending.Options = "choose_option", []Option{}
		if chooser := p.Chooser(); chooser != nil {
			pending.Options = seats.parameter(chooser.Parameters[0]).Options
		}
		return pending
	}
	pending.Type, pending.Constraints = "play_cards", &Constraints{CardRule: p.About, CanSkip: pending.CanSkip, LastPlayedCards: []Card{}}
	// The play to answer is the latest whose cards are still on the table.
	for _, step := range s.Recent {
		if len(step.Cards) > 0 && slices.ContainsFunc(s.Table.PlayedCards, func(c Card) bool { return c.ID == step.Cards[0].ID }) {
			pending.Constraints.LastPlayedBy, pending.Constraints.LastPlayedCards = step.PlayerID, step.Cards
		}
	}
	return pending
}

// fill puts the labels of fields where a text names them.
func fill(text string, fields []Value) string {
	var pairs []string
	for _, field := range fields {
		pairs = append(pairs, "{"+field.Name+"}", field.Label)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (s seating) lastAction(step match.Step) orNull[LastAction] {
	if step.Seat == engine.Table {
		return orNull[LastAction]{}
	}
	last := &LastAction{PlayerID: s.id(step.Seat), Action: "choose_option", Cards: each(step.Cards, wireCard), Turn: step.Number}
	if step.PromptTakesCards && len(step.Values) == 0 {
		// A sealed move counts as a play, since to call it a skip would tell.
		if last.Action = "skip"; step.TakesCards || step.Action == "" {
			last.Action = "play_cards"
		}
	}
	words := []string{step.Action}
	if step.Action == "" {
		words[0] = "answered"
	}
	for _, card := range step.Cards {
		words = append(words, cmp.Or(card.Title, strings.TrimSpace(card.Suit+" "+card.Rank), card.String()))
	}
	for _, value := range step.Values {
		words = append(words, s.value(value).Label)
	}
	last.Message = strings.TrimSpace(fmt.Sprintf("%s: %s %s", s.seats[step.Seat].Name, words[0], strings.Join(words[1:], ", ")))
	return orNull[LastAction]{last}
}
