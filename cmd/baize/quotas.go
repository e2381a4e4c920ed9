package main

import (
	"errors"
	"math"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/baize-games/baize/internal/catalog"
	playtests "github.com/baize-games/baize/internal/lab"
	"github.com/baize-games/baize/internal/server"
	"github.com/baize-games/baize/internal/upload"
)

func addQuotaFlags(flags *pflag.FlagSet, q *server.Quotas) {
	add := func(value *int, name string, usual int, usage string) {
		*value = usual
		flags.Var((*quota)(value), name, usage+`, or "unlimited"`)
	}
	add(&q.Rules.Drafts, "max-user-drafts", catalog.DefaultDrafts, "drafts for each user")
	add(&q.Rules.MiB, "max-user-rules-mib", catalog.DefaultMiB, "MiB of drafts and games for each user")
	add(&q.PicturesMiB, "max-user-pictures-mib", upload.DefaultMiB, "MiB of pictures for each user")
	add(&q.UserPlaytests, "max-user-playtests", playtests.DefaultOpenPerUser, "playtests under way for each user")
	add(&q.Playtests, "max-playtests", playtests.DefaultOpen, "playtests under way in all")
}

// A quota is a flag whose value is a positive number or "unlimited".
type quota int

func (q *quota) Type() string   { return "number" }
func (q *quota) String() string { return strconv.Itoa(int(*q)) }

func (q *quota) Set(text string) error {
	if text == "unlimited" {
		*q = math.MaxInt32
		return nil
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return errors.New(`it must be a number from 1 up, or "unlimited"`)
	}
	*q = quota(n)
	return nil
}
