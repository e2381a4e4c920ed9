package main

import (
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A component is someone else's work that the program holds.
type component struct{ name, version, dir string }

const mediaPipe = "Google's models and code, under the Apache License 2.0, whose text is given for github.com/prometheus/client_golang."

var (
	// shipped are the packages for development of which something ends up in the program:
	// the pose model, and the bundler's loader.
	shipped = []string{"@mediapipe/face_detection", "@mediapipe/pose", "vite"}
	// declared are the terms of the packages that name their licence, but come without its text.
	declared = map[string]string{
		"@mediapipe/face_detection": mediaPipe,
		"@mediapipe/pose":           mediaPipe,
		"react-compiler-runtime":    "Part of React, under the MIT licence whose text is given for react.",
		"wouter":                    "In the public domain, under the Unlicense.",
	}

	legalFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_.].*)?$`)
)

// writeNotices writes the licence of everything in a program. It fails if one has none,
// so that a new dependency cannot go out without it.
func writeNotices(w io.Writer, program string) error {
	modules, err := goModules(program)
	if err != nil {
		return err
	}
	packages, err := npmPackages("web")
	if err != nil {
		return err
	}
	text := "Baize includes the following work of others, each under its own licence.\n"
	for _, c := range slices.Concat(modules, packages) {
		terms, err := c.terms()
		if err != nil {
			return err
		}
		rule := strings.Repeat("=", 80)
		text += fmt.Sprintf("\n%s\n%s %s\n%s\n%s", rule, c.name, c.version, rule, terms)
	}
	_, err = io.WriteString(w, text)
	return err
}

func (c component) terms() (text string, err error) {
	if terms, ok := declared[c.name]; ok {
		return "\n" + terms + "\n", nil
	}
	entries, err := os.ReadDir(c.dir)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		if entry.IsDir() || !legalFile.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
			continue
		}
		content, err := os.ReadFile(filepath.Join(c.dir, entry.Name()))
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("\n--- %s ---\n\n%s\n", entry.Name(), strings.TrimRight(string(content), "\r\n"))
	}
	if text == "" {
		return "", fmt.Errorf("%s has no licence file in %s", c.name, c.dir)
	}
	return text, nil
}

// goModules returns Go itself and the modules that were linked into a program.
func goModules(program string) ([]component, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	root, err := goSays("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	all := []component{{"Go", info.GoVersion, root}}
	for _, module := range info.Deps {
		dir, err := goSays("list", "-m", "-f", "{{.Dir}}", module.Path)
		if err != nil {
			return nil, err
		}
		all = append(all, component{module.Path, module.Version, dir})
	}
	return all, nil
}

func goSays(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// npmPackages returns every package that the app in dir may have bundled.
func npmPackages(dir string) (all []component, err error) {
	content, err := os.ReadFile(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version                    string
			Dev, Optional, DevOptional bool
		}
	}
	if err := json.Unmarshal(content, &lock); err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(lock.Packages)) {
		p := lock.Packages[path]
		_, name, installed := strings.CutLast(path, "node_modules/")
		if forTools := p.Dev || p.Optional || p.DevOptional; installed && (!forTools || slices.Contains(shipped, name)) {
			all = append(all, component{name, p.Version, filepath.Join(dir, path)})
		}
	}
	return all, nil
}
