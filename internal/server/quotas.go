package server

import "github.com/baize-games/baize/internal/catalog"

// Quotas bound what users may keep, and have under way. A field that is zero has its default.
type Quotas struct {
	Rules         catalog.Quota // for each user
	PicturesMiB   int           // for each user
	UserPlaytests int
	Playtests     int // in all
}
