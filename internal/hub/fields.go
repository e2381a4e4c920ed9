package hub

import (
	"bytes"
	"encoding/json/jsontext"
	"io"
	"sync"
	"unicode/utf8"
)

// A Field is a member of a JSON object.
type Field struct {
	Name  []byte
	Value jsontext.Value
}

// A splitter takes JSON apart without copying it. Both the hub and its handler read a message
// from the parts, so that it is parsed once.
type splitter struct {
	text   []byte
	source bytes.Buffer // which the decoder reads in place
	jsontext.Decoder
	fields []Field
}

// mostSpareFields is as many as a splitter keeps room for.
const mostSpareFields = 64

var splitters = sync.Pool{New: func() any { return new(splitter) }}

func newSplitter() *splitter { return splitters.Get().(*splitter) }

// release ends the life of the splitter's fields.
func (s *splitter) release() {
	if cap(s.fields) <= mostSpareFields {
		splitters.Put(s)
	}
}

// open reports whether a text begins as an object or array does.
func (s *splitter) open(text []byte, kind jsontext.Kind) bool {
	s.text, s.source = text, *bytes.NewBuffer(text)
	s.Reset(&s.source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	token, err := s.ReadToken()
	return err == nil && token.Kind() == kind
}

// next returns nil in place of a value that is malformed.
func (s *splitter) next() jsontext.Value {
	value, err := s.ReadValue()
	if err != nil {
		return nil
	}
	end := int(s.InputOffset())
	return s.text[end-len(value) : end : end]
}

// close reports whether all that is left of the text is the end of what it opened with.
func (s *splitter) close() bool {
	token, _ := s.ReadToken()
	if kind := token.Kind(); kind != '}' && kind != ']' {
		return false
	}
	_, err := s.ReadToken()
	return err == io.EOF //nolint:errorlint // an unexpected end would match too
}

// split returns the members of an object, or nil for any other text.
func (s *splitter) split(object []byte) []Field {
	if s.fields = s.fields[:0]; !s.open(object, '{') {
		return nil
	}
	for s.PeekKind() == '"' {
		field := Field{Unquote(s.next()), s.next()}
		if field.Name == nil || field.Value == nil {
			return nil
		}
		s.fields = append(s.fields, field)
	}
	if !s.close() {
		return nil
	}
	return s.fields
}

// Strings returns the items of a field's value, or nil if that is no array of strings.
func Strings(value jsontext.Value) []string {
	s := newSplitter()
	defer s.release()
	items, ok := []string{}, s.open(value, '[')
	for ok && s.PeekKind() == '"' {
		item := Unquote(s.next())
		items, ok = append(items, string(item)), item != nil
	}
	if !ok || !s.close() {
		return nil
	}
	return items
}

// Unquote returns the text of a field's value, or nil if that is no string.
func Unquote(value jsontext.Value) []byte {
	switch {
	case value.Kind() != '"':
		return nil
	case bytes.IndexByte(value, '\\') < 0 && utf8.Valid(value):
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote([]byte{}, value) // it replaces what is not UTF-8
	return text
}
