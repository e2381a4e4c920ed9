package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/baize-games/baize/internal/store"
)

// A dataPlace is where an operator's command finds a server's data: in a folder, or in PostgreSQL.
type dataPlace struct{ folder, database *pflag.Flag }

// addDataFlags adds --data and --database. Each is also read from its BAIZE_ variable.
func addDataFlags(flags *pflag.FlagSet) dataPlace {
	addDataFlag(flags, new(string))
	flags.String("database", "", "`URL` of the PostgreSQL database that holds it, in place of a folder")
	return dataPlace{flags.Lookup("data"), flags.Lookup("database")}
}

// addOptionalDataFlags is addDataFlags for a command that can also work without a server's data.
func addOptionalDataFlags(flags *pflag.FlagSet, usage string) dataPlace {
	p := addDataFlags(flags)
	p.folder.Usage, p.folder.DefValue = usage, ""
	return p
}

// named reports whether either flag was given, and inEnvironment whether either variable is set.
func (p dataPlace) named() bool { return p.folder.Changed || p.database.Changed }
func (dataPlace) inEnvironment() bool {
	return os.Getenv("BAIZE_DATA")+os.Getenv("BAIZE_DATABASE") != ""
}

// where returns a folder or a URL, as store.Open takes them. A flag goes before a variable, and
// BAIZE_DATABASE before BAIZE_DATA, which the image and the systemd unit always set.
func (p dataPlace) where() (string, error) {
	if err := errors.Join(readVariable(p.folder), readVariable(p.database)); err != nil {
		return "", err
	}
	folder, database := p.folder.Value.String(), p.database.Value.String()
	switch {
	case p.folder.Changed && p.database.Changed:
		return "", errors.New("give --data or --database, not both")
	case p.folder.Changed || database == "" && !p.database.Changed:
		return folder, checkFolder(folder)
	}
	return database, checkURL(database)
}

// open runs work on data that exists, beside any server that has it open.
func (p dataPlace) open(ctx context.Context, work func(*store.DB) error) error {
	where, err := p.where()
	if err != nil {
		return err
	}
	return withDB(ctx, where, work)
}

func withDB(ctx context.Context, where string, work func(*store.DB) error) error {
	if !store.IsURL(where) {
		if err := checkData(where); err != nil {
			return err
		}
	}
	db, err := store.Open(ctx, where)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// checkFolder and checkURL quote nothing, as it may hold a password.
func checkFolder(folder string) error {
	if store.IsURL(folder) {
		return errors.New("--data takes a folder; give a URL with --database")
	}
	return nil
}

func checkURL(database string) error {
	if !store.IsURL(database) {
		return errors.New("--database must be a URL such as postgres://USER:PASSWORD@HOST/NAME")
	}
	return nil
}

// checkData refuses a folder that no server has used.
func checkData(folder string) error {
	if _, err := os.Stat(filepath.Join(folder, store.FileName)); err != nil {
		return fmt.Errorf("%w; name the server's data folder with --data, or its PostgreSQL database with --database", err)
	}
	return nil
}
