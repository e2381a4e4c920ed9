// Package datafile reads a JSON file that a person wrote, and names the line and the
// path of each mistake in it.
package datafile

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Mistake is a fault in a content file.
type Mistake struct {
	File    string
	Line    int    // from 1; 0 if the file does not name the place, and so leaves it as the default has it
	Path    string // as in realms[2].name.en
	Message string
}

func (m Mistake) Error() string {
	place := m.File
	if m.Line > 0 {
		place += ":" + strconv.Itoa(m.Line)
	}
	if m.Path != "" {
		place += ": " + m.Path
	}
	return place + ": " + m.Message
}

// Read decodes text on top of what into points to, and then has check look at the result.
// The error joins a [Mistake] for each fault, under the given name of the file.
func Read(name string, text []byte, into any, check func(*Checker)) error {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !utf8.Valid(text) {
		return Mistake{File: name, Message: "is in another encoding; save it as UTF-8"}
	}
	if err := json.Unmarshal(text, into, json.RejectUnknownMembers(true)); err != nil {
		m := misread(text, err)
		m.File = name
		return m
	}
	var k Checker
	check(&k)
	lines := linesOf(text)
	var all []error
	for _, m := range k.mistakes {
		m.File, m.Line = name, lineOf(lines, m.Path)
		all = append(all, m)
	}
	return errors.Join(all...)
}

// misread words the decoder's complaint for someone who knows no Go.
func misread(text []byte, err error) Mistake {
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return Mistake{Line: lineAt(text, e.ByteOffset), Path: pathOf(e.JSONPointer), Message: "not valid JSON: " + e.Err.Error()}
	}
	e, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return Mistake{Message: err.Error()}
	}
	m := Mistake{Path: pathOf(e.JSONPointer)}
	m.Line = cmp.Or(linesOf(text)[m.Path], lineAt(text, e.ByteOffset))
	switch {
	case errors.Is(e.Err, json.ErrUnknownName):
		m.Message = "there is no such field"
	case errors.Is(e.Err, strconv.ErrRange):
		m.Message = "is far too large"
	case e.Err == nil || errors.Is(e.Err, strconv.ErrSyntax):
		m.Message = "must be " + kindOf(e.GoType)
	default:
		m.Message = e.Err.Error()
	}
	return m
}

func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number"
}

func lineAt(text []byte, offset int64) int {
	return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
}

func pathOf(pointer jsontext.Pointer) string {
	var path strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
		} else {
			path.WriteString("." + token)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// linesOf returns the line on which each path of a JSON text begins.
func linesOf(text []byte) map[string]int {
	lines := map[string]int{}
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	for line, read := 1, int64(0); ; read = decoder.InputOffset() {
		if _, err := decoder.ReadToken(); err != nil {
			return lines
		}
		line += bytes.Count(text[read:decoder.InputOffset()], []byte("\n"))
		if path := pathOf(decoder.StackPointer()); lines[path] == 0 {
			lines[path] = line
		}
	}
}

// lineOf returns the line of a path, or else that of the nearest thing around it.
func lineOf(lines map[string]int, path string) int {
	for ; path != ""; path = path[:max(strings.LastIndexAny(path, ".["), 0)] {
		if line, ok := lines[path]; ok {
			return line
		}
	}
	return 0
}
