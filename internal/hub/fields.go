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

// usualFields is as many as a move has.
const usualFields = 8

type splitter struct {
	source bytes.Buffer // which the decoder reads in place
	jsontext.Decoder
}

var splitters = sync.Pool{New: func() any { return new(splitter) }}

// split returns the members of an object, which share its memory, or nil for any other text.
// Both the hub and its handler read a message from these, so that it is parsed once.
func split(object []byte) []Field {
	in := splitters.Get().(*splitter)
	defer splitters.Put(in)
	in.source = *bytes.NewBuffer(object)
	in.Reset(&in.source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	next := func() (jsontext.Value, error) {
		value, err := in.ReadValue()
		end := int(in.InputOffset())
		return object[end-len(value) : end : end], err
	}
	if token, err := in.ReadToken(); err != nil || token.Kind() != '{' {
		return nil
	}
	fields := make([]Field, 0, usualFields)
	for in.PeekKind() == '"' {
		name, err := next()
		if err != nil {
			return nil
		}
		value, err := next()
		if err != nil {
			return nil
		}
		fields = append(fields, Field{Unquote(name), value})
	}
	if _, err := in.ReadToken(); err != nil {
		return nil
	}
	if _, err := in.ReadToken(); err != io.EOF { //nolint:errorlint // an unexpected end would match too
		return nil
	}
	return fields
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
