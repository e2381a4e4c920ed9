package world

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	toRetirement flow = "retirement"

	// maxCharacters bounds how many an account may have to choose from.
	maxCharacters = 10
)

var errUnchosen = refusal.New(refusal.Conflict, "choose_character",
	"That account has too many characters to choose from. Sign in to it from another browser, and choose one first.")

// HasCharacter reports whether a user has a character. It is an account.Hold.
func HasCharacter(ctx context.Context, r store.Reader, userID string) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM world_characters WHERE user_id = $1`, userID)
}

// charactersOf returns the character that a user plays, and then any that wait.
func (v *view) charactersOf(userID string) ([]Character, error) {
	return v.rows((*Character).fields, selectCharacters+` WHERE user_id = $1 ORDER BY waiting, id`, userID)
}

func (v *view) waiting(userID string) ([]OwnStatus, error) {
	all, err := v.charactersOf(userID)
	waiting := make([]OwnStatus, max(len(all)-1, 0))
	for i := 0; i < len(waiting) && err == nil; i++ {
		waiting[i], err = v.ownStatus(&all[i+1])
	}
	return waiting, err
}

// Transfer is an account.Transfer. If the user has a character too, the guest's
// waits, with all that it has, until they Choose.
func (s *Service) Transfer(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	news, err := s.transact(ctx, tx, func(t *txn) error { return t.transfer(guestID, userID) })
	if len(news.Events) > 0 {
		tx.AfterCommit(func() { s.queue.join()(func() { s.announce(ctx, news) }) })
	}
	return err
}

func (t *txn) transfer(guestID, userID string) error {
	theirs, err := t.characterOf(guestID)
	if errors.Is(err, ErrNoCharacter) {
		return nil
	} else if err != nil {
		return err
	}
	own, err := t.charactersOf(userID)
	switch {
	case err != nil:
		return err
	case len(own) >= maxCharacters:
		return errUnchosen
	case len(own) > 0:
		t.touch(own[0].ID)
	default:
		theirs.UserID = userID
		t.arrive(theirs)
	}
	return cmp.Or(
		t.exec(`UPDATE world_characters SET user_id = $2, waiting = $3 WHERE id = $1`, theirs.ID, userID, len(own) > 0),
		t.exec(`UPDATE world_commands SET user_id = $2 WHERE user_id = $1
			AND command_id NOT IN (SELECT command_id FROM world_commands WHERE user_id = $2)`, guestID, userID),
	)
}

// Choose keeps one of a user's characters, and retires the others for good.
func (s *Service) Choose(ctx context.Context, cmd Command, id int64) (OwnStatus, error) {
	return s.once(ctx, cmd, anyLane.request("choose", id), func(t *txn) (none OwnStatus, err error) {
		all, err := t.charactersOf(cmd.UserID)
		kept := slices.IndexFunc(all, func(c Character) bool { return c.ID == id })
		if kept < 0 {
			return none, cmp.Or[error](err, errNoPlayer)
		}
		for i := range all {
			if i == kept {
				continue
			}
			if err := t.retire(&all[i]); err != nil {
				return none, err
			}
		}
		if err := t.exec(`UPDATE world_characters SET waiting = FALSE WHERE id = $1`, id); err != nil {
			return none, err
		}
		t.arrive(&all[kept])
		return t.ownStatus(&all[kept])
	})
}

// retire takes a character and all that it has out of the world. Its row stays, to put a name to what it said.
func (t *txn) retire(c *Character) error {
	listings, err := t.listingsOf(c.ID)
	for i := 0; i < len(listings) && err == nil; i++ {
		err = t.release(listings[i], c.ID)
	}
	if err != nil {
		return err
	}
	if c.SectID != 0 {
		sect, err := t.sect(c.SectID)
		if err != nil {
			return err
		}
		if _, err := t.leave(sect, c); err != nil {
			return err
		}
	}
	if err := t.discharge(c); err != nil {
		return err
	}
	return cmp.Or(
		t.burnAll(toRetirement, purse(c.ID)),
		t.withdrawApplications(c.ID),
		unlist(t.ctx, t.tx, c.ID),
		t.exec(`DELETE FROM world_challenges WHERE attacker_id = $1 OR defender_id = $1`, c.ID),
		t.exec(`UPDATE world_characters SET user_id = NULL, folded_name = NULL WHERE id = $1`, c.ID),
	)
}
