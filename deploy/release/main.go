// Release builds Baize's archives, with their notices and checksums. Run it through
// "make release", which first builds the web app and copies the pose model.
//
// The arguments are targets such as linux/amd64. With -notices it builds nothing, and
// prints the notices for the given program.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "bin/release", "`folder` for the archives")
	program := flag.String("notices", "", "only print the notices for this `program`")
	flag.Parse()
	var err error
	if *program != "" {
		err = writeNotices(os.Stdout, *program)
	} else {
		err = release(*out, flag.Args())
	}
	if err != nil {
		log.Fatal("release: ", err)
	}
}

func release(out string, targets []string) error {
	if _, err := os.Stat("web/model/pose.js"); err != nil {
		return fmt.Errorf("%w; use make release", err)
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := build(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// build returns a target's archive, which holds one folder of the same name.
func build(target string) (name string, archive []byte, err error) {
	system, arch, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, errors.New("a target is a system and a processor, such as linux/amd64")
	}
	stage, err := os.MkdirTemp("", "baize-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	folder := filepath.Join(stage, "baize")
	program, pack, extension := filepath.Join(folder, "baize"), packTar, ".tar.gz"
	if system == "windows" {
		program, pack, extension = program+".exe", packZip, ".zip"
	}
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", program, "./cmd/baize")
	compile.Env, compile.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, err
	}
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", nil, err
	}
	if err := furnish(folder, program, system); err != nil {
		return "", nil, err
	}
	name = fmt.Sprintf("baize-%s-%s-%s", strings.Trim(info.Main.Version, "()"), system, arch)
	if err := os.Rename(folder, filepath.Join(stage, name)); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	err = pack(&packed, os.DirFS(stage), committed(info))
	return name + extension, packed.Bytes(), err
}

// furnish puts the manual and the licences beside the program.
func furnish(folder, program, system string) error {
	var notices bytes.Buffer
	if err := writeNotices(&notices, program); err != nil {
		return err
	}
	err := errors.Join(os.WriteFile(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt"), notices.Bytes(), 0o644),
		os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")))
	files := []string{"README.md", "CHANGELOG.md", "LICENSE"}
	if system == "linux" {
		files = append(files, "deploy/baize.service")
	}
	for _, file := range files {
		content, readErr := os.ReadFile(file)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(folder, filepath.Base(file)), content, 0o644))
	}
	return err
}

// committed returns the time of the commit that was built. Every file is given it, so
// that the same commit makes the same archive.
func committed(info *buildinfo.BuildInfo) time.Time {
	for _, setting := range info.Settings {
		if at, err := time.Parse(time.RFC3339, setting.Value); err == nil && setting.Key == "vcs.time" {
			return at
		}
	}
	return time.Now()
}

func packTar(w io.Writer, files fs.FS, at time.Time) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	err := eachFile(files, func(name string, mode fs.FileMode, content []byte) error {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(len(content)), ModTime: at}); err != nil {
			return err
		}
		_, err := archive.Write(content)
		return err
	})
	return errors.Join(err, archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS, at time.Time) error {
	archive := zip.NewWriter(w)
	err := eachFile(files, func(name string, _ fs.FileMode, content []byte) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: at})
		if err == nil {
			_, err = entry.Write(content)
		}
		return err
	})
	return errors.Join(err, archive.Close())
}

// eachFile visits files in order, with modes that owe nothing to the builder's umask.
func eachFile(files fs.FS, visit func(name string, mode fs.FileMode, content []byte) error) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if entry.Name() == "baize" {
			return visit(name, 0o755, content)
		}
		return visit(name, 0o644, content)
	})
}
