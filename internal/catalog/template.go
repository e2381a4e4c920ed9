package catalog

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// A template is a rule file, and how to play it in a file of text. In both, a line that
// begins with #en or #zh is only for readers of that language.
//
//go:embed templates
var templateFiles embed.FS

// A Template is a small, whole game from which to start a draft. Its comments teach.
type Template struct {
	Game
	Emblem Emblem
	Guide  Guide

	rules string
}

// Text returns the template's rules, with their comments in Chinese or else in English.
func (t Template) Text(language string) string { return inLanguage(t.rules, language, "# ") }

// Lesson returns the comment on the template's first line, which says what it teaches.
func (t Template) Lesson(language string) string {
	line, _, _ := strings.Cut(inLanguage(t.rules, language, ""), "\n")
	return line
}

// Templates returns the templates, in the order in which to offer them.
func Templates() ([]Template, error) { return templates() }

var templates = sync.OnceValues(func() ([]Template, error) {
	names, _ := fs.Glob(templateFiles, "templates/*.star") // embedded files cannot fail to be read
	all := make([]Template, len(names))
	for i, name := range names {
		stem := strings.TrimSuffix(name, ".star")
		text, _ := templateFiles.ReadFile(name)
		page, _ := templateFiles.ReadFile(stem + ".txt")
		source, _ := json.Marshal(string(text))
		v, _, err := freeze(newDraft(), source)
		if err != nil {
			return nil, fmt.Errorf("check the template %s: %w", name, err)
		}
		_, v.ID, _ = strings.Cut(path.Base(stem), "-")
		guide := Guide{Introduction: inLanguage(string(page), "en", ""), Chinese: inLanguage(string(page), "zh", "")}
		all[i] = Template{v.Game, v.showcase.emblem, guide, string(text)}
	}
	return all, nil
})

// inLanguage keeps the lines for one language, with the given text in place of their tag.
func inLanguage(text, language, untagged string) string {
	keep, drop := "#en ", "#zh "
	if language == "zh" {
		keep, drop = drop, keep
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), drop) {
			kept.WriteString(strings.Replace(line, keep, untagged, 1))
		}
	}
	return kept.String()
}
