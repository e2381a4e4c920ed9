package world

// An Event is news of a change that is on disk.
type Event struct {
	Type string  `json:"type"`
	Data any     `json:"data"`
	To   []int64 `json:"to,omitempty"` // the characters who may hear of it; nil for all
}

// EventTypes are the events that every character's connection begins with.
var EventTypes = []string{
	"player_join", "player_quit", "player_levelup", "player_breakthrough", "chat_world", "chat_private",
	"combat_start", "combat_round", "combat_end", "exploration_result", "market_list", "market_sold",
	"sect_create", "sect_member_change", "rank_update", NoticeEvent,
}

// ExtraEventTypes reach only the connections that ask for them.
var ExtraEventTypes = []string{changedEvent, monthEvent, siegeEvent, mapEvent}

const (
	// NoticeEvent reaches a connection whatever it has subscribed to.
	NoticeEvent = "system_notice"
	// changedEvent tells a player to read their own state again.
	changedEvent = "world.changed"
)

// An Arrival says that from now on a user plays a character.
type Arrival struct {
	UserID string   `json:"userId"`
	Who    Presence `json:"who"`
}

// Presence is the data of player_join.
type Presence struct {
	Person
	Realm string `json:"realm"`
}

// emit raises an event for some characters, or for all if none is named.
func (t *txn) emit(typ string, data any, to ...int64) {
	t.news.Events = append(t.news.Events, Event{typ, data, to})
}

// touch tells characters that something of theirs has changed.
func (t *txn) touch(ids ...int64) {
	if len(ids) > 0 {
		t.emit(changedEvent, struct{}{}, ids...)
	}
}

func (v *view) arrival(c *Character) Arrival { return Arrival{c.UserID, v.presence(c)} }

// arrive has a user's connections follow a character.
func (t *txn) arrive(c *Character) {
	t.news.Arrivals = append(t.news.Arrivals, t.arrival(c))
	t.touch(c.ID)
}
