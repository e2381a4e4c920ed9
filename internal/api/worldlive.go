package api

import (
	"context"

	"github.com/baize-games/baize/internal/hub"
)

func (a *API) listenToWorld() {}

func (a *API) enterWorld(context.Context, *hub.Conn) error { return nil }

func (a *API) leaveWorld(*hub.Conn) {}

// worldMessage answers m if it is one of the world's.
func (a *API) worldMessage(context.Context, *hub.Conn, hub.Message) (handled bool, err error) {
	return false, nil
}

// worldLive knows who is connected to the world.
type worldLive struct{}
