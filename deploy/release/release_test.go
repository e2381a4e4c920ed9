package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

func TestEveryBundledPackageHasItsLicence(t *testing.T) {
	packages, err := npmPackages("../../web")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, p := range packages {
		names = append(names, p.name)
		if _, err := p.terms(); err != nil {
			t.Error(err)
		}
	}
	for name, want := range map[string]bool{"react": true, "scheduler": true, "@mediapipe/pose": true, "vitest": false} {
		if slices.Contains(names, name) != want {
			t.Errorf("%s is listed: want %v, in %v", name, want, names)
		}
	}
	if _, err := (component{name: "unlicensed", dir: t.TempDir()}).terms(); err == nil {
		t.Error("a package with no licence is let through")
	}
}

func TestAZipHoldsItsFiles(t *testing.T) {
	var packed bytes.Buffer
	if err := packZip(&packed, fstest.MapFS{"baize-v1/baize.exe": {Data: []byte("program")}}, time.Now()); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(archive, "baize-v1/baize.exe"); string(content) != "program" {
		t.Errorf("got %q, %v", content, err)
	}
}
