package hub

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
)

// FuzzParsers checks that whatever either parser accepts can be sent on in both
// framings, and reads back the same.
func FuzzParsers(f *testing.F) {
	for _, seed := range []string{
		`0{"token":"t"}`, `1`, `2["a",{"b":[1,null]}]`, `2/admin,12["梅花","\u001e"]`, `39[]`, `51-["a",{"num":0}]`,
		`{"type":"ping","timestamp":1e3}`, `{"type":"a\"b","data":[ 1 ]}`, `{"type":"MOVE","steps":2}`,
		`["a", "\u6885"]`, `["a",]`, `["a"}`, `["a",1]`, `{"type":"a",}`, `{"type":"a"]`, `{"type":"a"} 1`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		if p, ok := parsePacket(frame); ok && p.kind == socketEvent {
			for _, value := range append(p.values, nil) {
				checkRoundTrip(t, p.event, value)
			}
		}
		var want []string
		if got := Strings(frame); got != nil && (json.Unmarshal(frame, &want) != nil || !slices.Equal(got, want)) {
			t.Errorf("%q reads as %q, want %q", frame, got, want)
		}
		if m, ok := new(splitter).parsePlain(frame); ok {
			if !json.Valid(frame) {
				t.Errorf("%q is taken for JSON", frame)
			}
			checkRoundTrip(t, m.Type, m.Data)
			if m.Timestamp != nil && !json.Valid([]byte(m.Timestamp)) {
				t.Errorf("a pong could not echo the timestamp %q", m.Timestamp)
			}
		}
	})
}

func checkRoundTrip(t *testing.T, typ string, raw json.RawMessage) {
	data := mustMarshal(raw)

	frame := event{typ: typ}.appendFrame(nil, socketIO, data)
	if bytes.Contains(frame, separator) {
		t.Errorf("%q would be split by a polling client", frame)
	}
	if p, ok := parsePacket(frame[1:]); !ok || p.event != typ || len(p.values) != 1 || !bytes.Equal(p.values[0], data) {
		t.Errorf("%q reads back as %+v", frame, p)
	}

	frame = event{typ: typ}.appendFrame(nil, plain, data)
	if m, ok := new(splitter).parsePlain(frame); !ok || m.Type != typ || !bytes.Equal(m.Data, data) {
		t.Errorf("%q reads back as %+v", frame, m)
	}
}
