package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/pressly/goose/v3"
)

// A backup is the database in gzip, whose checksum catches the damage that SQLite's own
// checks cannot see, such as a changed byte in a value.

// ErrOccupied refuses to restore into a folder that has data.
var ErrOccupied = errors.New("the folder already holds data")

// databaseFiles are the database and what SQLite keeps beside it, which belong to it alone.
var databaseFiles = []string{FileName, FileName + "-wal", FileName + "-shm"}

// Backup writes the database in dir, as it is at one moment, to a new file. It neither
// holds up a running server nor migrates anything, so any version can back up any other's data.
// The file appears only once it is checked, whole and on disk.
func Backup(ctx context.Context, dir, file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s: %w", file, fs.ErrExist)
	}
	return inScratch(filepath.Dir(file), func(scratch string) error {
		snapshot, packed := filepath.Join(scratch, FileName), filepath.Join(scratch, "packed")
		err := inspect(filepath.Join(dir, FileName), func(db *sql.DB) error {
			_, err := db.ExecContext(ctx, `VACUUM INTO $1`, snapshot)
			return err
		})
		if err != nil {
			return err
		}
		if err := inspect(snapshot, func(db *sql.DB) error { return checkIntegrity(ctx, db) }); err != nil {
			return err
		}
		if err := convert(snapshot, packed, pack); err != nil {
			return err
		}
		// Unlike a rename, a link spares a file that has appeared meanwhile. Not every disk has links.
		switch err := os.Link(packed, file); {
		case errors.Is(err, fs.ErrExist):
			return fmt.Errorf("%s: %w", file, fs.ErrExist)
		case err != nil:
			return move(packed, file)
		}
		return syncEntry(file)
	})
}

// Verify checks that a backup is whole and that this version can open it. It unpacks it
// under the folder for temporary files.
func Verify(ctx context.Context, file string) error {
	return inScratch(os.TempDir(), func(scratch string) error { return unpackVerified(ctx, file, filepath.Join(scratch, FileName)) })
}

// Restore verifies a backup and makes it the database in dir, which no server may be using.
// If dir has data, that is ErrOccupied, or with replace is moved to the folder kept.
func Restore(ctx context.Context, file, dir string, replace bool) (kept string, err error) {
	claim, err := Claim(dir)
	if err != nil {
		return "", err
	}
	defer claim.Close()
	var present []string
	for _, name := range databaseFiles {
		if _, err := os.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			present = append(present, name)
		}
	}
	if present != nil && !replace {
		return "", fmt.Errorf("%s: %w", dir, ErrOccupied)
	}
	err = inScratch(dir, func(scratch string) (err error) {
		restored := filepath.Join(scratch, FileName)
		if err := unpackVerified(ctx, file, restored); err != nil {
			return err
		}
		if present != nil {
			if kept, err = os.MkdirTemp(dir, "replaced-"+time.Now().Format(time.DateOnly)+"-"); err != nil {
				return err
			}
		}
		for _, name := range present {
			if err := move(filepath.Join(dir, name), filepath.Join(kept, name)); err != nil {
				return err
			}
		}
		return move(restored, filepath.Join(dir, FileName))
	})
	return kept, err
}

func unpackVerified(ctx context.Context, file, to string) error {
	if err := convert(file, to, unpack); err != nil {
		return err
	}
	return inspect(to, func(db *sql.DB) error {
		if err := checkIntegrity(ctx, db); err != nil {
			return err
		}
		return checkVersion(ctx, db)
	})
}

// inspect opens a database that exists, as it is.
func inspect(path string, work func(*sql.DB) error) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	db, err := connect(path, "mode=rw&_busy_timeout=10000", 1)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

func checkIntegrity(ctx context.Context, db *sql.DB) error {
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return fmt.Errorf("check the database: %w", err)
	}
	if verdict != "ok" {
		return fmt.Errorf("the database is damaged: %s", verdict)
	}
	return nil
}

// checkVersion refuses what Open would, without migrating: a backup that is restored to
// undo an upgrade must stay readable by the older version.
func checkVersion(ctx context.Context, db *sql.DB) error {
	var current int64
	if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM `+goose.DefaultTablename).Scan(&current); err != nil {
		return fmt.Errorf("it is not a Baize database: %w", err)
	}
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	known, err := goose.NumericComponent(files[len(files)-1])
	if err == nil && current > known {
		err = fmt.Errorf("it was written by a newer Baize (schema %d; this one knows %d)", current, known)
	}
	return err
}

func pack(to io.Writer, from io.Reader) error {
	packer := gzip.NewWriter(to)
	packer.Name, packer.ModTime = FileName, time.Now()
	_, err := io.Copy(packer, from)
	return errors.Join(err, packer.Close())
}

func unpack(to io.Writer, from io.Reader) error {
	unpacker, err := gzip.NewReader(from)
	if err == nil {
		_, err = io.Copy(to, unpacker)
	}
	if _, ofDisk := errors.AsType[*fs.PathError](err); err != nil && !ofDisk {
		return fmt.Errorf("it is damaged, or is not a backup: %w", err)
	}
	return err
}

// convert makes a new file, which only its owner can read, out of another, and syncs it.
func convert(from, to string, through func(io.Writer, io.Reader) error) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(through(out, in), out.Sync(), out.Close())
}

// move renames a file, durably.
func move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncEntry(to)
}

// syncEntry puts a file's name on disk.
func syncEntry(file string) error {
	if runtime.GOOS == "windows" { // which cannot sync a folder
		return nil
	}
	folder, err := os.Open(filepath.Dir(file))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// inScratch lends work a private folder in parent, from which files can be renamed into parent.
func inScratch(parent string, work func(scratch string) error) error {
	scratch, err := os.MkdirTemp(parent, ".baize-partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if scratch, err = filepath.Abs(scratch); err != nil { // or SQLite might take it for a URI
		return err
	}
	return work(scratch)
}
